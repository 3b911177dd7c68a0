"""Long work runs in another process, is dropped when its visitor leaves, and keeps to a memory budget."""

import asyncio
import os
import re
import subprocess
import sys
import time

import psutil

from occamlab.pages import COURSE
from occamlab.ui.hosts.streamlit import budget, dispatch, lanes
from occamlab.ui.hosts.streamlit.dispatch import Dispatcher, Seat
from occamlab.ui.lab.controls import Toggle
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.scene import Readout, Scene
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.views import Lab, View
from tests.asking import with_files

LARGE = "x,y\n" + "".join(f"{i / 7:.6f},{i * i % 11 / 20:.6f}\n" for i in range(12_000))


def probing_course():
    """Its /pac tells which process computed it, keeps 350 MB, or never ends."""

    class Probe(Settings):
        endless = Toggle(place="marks")
        large = Toggle(place="marks")

    kept = []

    def scene(p, t):
        kept.append(b"x" * (350_000_000 * p.large))
        time.sleep(600 * p.endless + 1.1 * p.large)  # loky looks for leaks once a second
        return Scene(panels=(), readouts={"process": Readout(os.getpid(), hidden=True)})

    lab = Lab(id="pac", views=[View(settings=Probe, scene=scene)])
    return Course(parts={"concepts": ["pac"]}, extras=(), load=lambda name: lab)


def readout(reply, name):
    return int(re.search(f'data-readout="{name}" data-value="(\\d+)"', "".join(reply["patch"].values()))[1])


def test_refinement_runs_elsewhere_and_work_that_nobody_waits_for_is_dropped(monkeypatch):
    monkeypatch.setattr(lanes, "ABANDONED_SECONDS", 0.05)

    async def journey():
        dispatcher, seat = Dispatcher(probing_course()), Seat()
        assert readout(await dispatcher.answer(seat, {"base": "pac"}), "process") == os.getpid()
        first = readout(await dispatcher.answer(seat, {"base": "pac", "effort": 1}), "process")
        assert first != os.getpid()
        endless = asyncio.create_task(dispatcher.answer(Seat(), {"base": "pac?endless=1", "effort": 1}))
        behind = asyncio.create_task(dispatcher.answer(seat, {"base": "pac", "effort": 2}))
        await asyncio.sleep(0)
        endless.cancel()
        assert readout(await behind, "process") not in (first, os.getpid())
        dispatcher._simulations.stop()

    asyncio.run(asyncio.wait_for(journey(), 120))


def test_a_lane_that_has_grown_keeps_its_process_and_so_its_visitors_files():
    async def journey():
        dispatcher, links = Dispatcher(probing_course()), ("pac", "pac?large=1", "pac?lang=zh")
        replies = [await dispatcher.answer(Seat(), {"base": link, "effort": 1}) for link in links]
        dispatcher._simulations.stop()
        return {readout(reply, "process") for reply in replies}

    assert len(asyncio.run(asyncio.wait_for(journey(), 120))) == 1


def test_a_drag_in_a_lane_goes_ahead_of_the_refinements_that_wait():
    async def journey():
        dispatcher, order = Dispatcher(probing_course()), []

        async def ask(**request):
            order.append((await dispatcher.answer(Seat(), {"base": "pac", **request}))["id"])

        await asyncio.gather(*(ask(id=n, effort=n) for n in (1, 2, 3)), ask(id=4, base_effort=1, changes={}))
        dispatcher._simulations.stop()
        return order

    assert asyncio.run(asyncio.wait_for(journey(), 120)) == [1, 4, 2, 3]


def test_a_large_table_lives_in_a_process_that_ends_with_its_last_visitor():
    async def journey():
        dispatcher, seat = Dispatcher(COURSE), Seat()
        sent = with_files(table=LARGE)
        await dispatcher.answer(seat, {"base": "fit?dataset=own", **sent})
        again = await dispatcher.answer(seat, {"base": "fit?dataset=own&degree=1", "files": sent["files"]})
        assert readout(again, "rows") == 12_000
        [process] = map(psutil.Process, dispatcher._tables.process_ids)
        dispatcher.leave(seat)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            await asyncio.sleep(0.02)

    asyncio.run(asyncio.wait_for(journey(), 120))


def test_files_past_the_budget_are_refused_before_they_are_sent_until_others_leave(monkeypatch):
    monkeypatch.setattr(dispatch, "used_memory", lambda *_, but: budget.BUDGET - budget.lane_for([700_000]))

    async def journey():
        dispatcher, first, second = Dispatcher(COURSE), Seat(), Seat()
        request = {"base": "fit?lang=zh", "files": {"table": "a"}, "sizes": {"a": 600_000}}
        assert (await dispatcher.answer(first, request))["missing"] == ["a"]
        assert "内存" in (await dispatcher.answer(second, request))["refusal"]
        dispatcher.leave(first)
        assert (await dispatcher.answer(second, request))["missing"] == ["a"]

    asyncio.run(journey())


def test_a_browser_that_the_server_started_is_not_part_of_its_memory():
    program = "print(flush=True); input()"
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as child:
        child.stdout.readline()
        server = psutil.Process()
        others = [each.pid for each in server.children(recursive=True) if each.pid != child.pid]
        assert budget.used_memory(server, but=[server.pid, *others]) == 0
        child.kill()


def test_visitors_share_the_room_for_results_from_their_own_data(monkeypatch):
    monkeypatch.setattr(budget, "RESULTS", 500_000)

    async def journey():
        dispatcher, seats = Dispatcher(COURSE), [Seat(), Seat(), Seat()]
        for seat in seats:
            for degree in range(8):
                request = {"base": f"fit?dataset=own&degree={degree}", **with_files(table=LARGE[:540])}
                assert readout(await dispatcher.answer(seat, request), "rows") > 20
        return [seat.visitor.cache.results.currsize for seat in seats]

    monkeypatch.setattr(dispatch, "SLOW_SECONDS", 600)
    kept = asyncio.run(journey())
    assert min(kept) > 0 and sum(kept) <= 500_000
