"""The measuring tools measure what they say. No test here depends on how fast the machine is."""

import asyncio
import json
import socket
import time
from urllib.parse import urlsplit

import numpy as np
import pytest

from benchmarks import __main__ as command
from benchmarks import controls, core, peers, soak
from benchmarks.crowd import gathered, logged_errors
from benchmarks.hand import CHARTS, Hand, Lap
from benchmarks.relay import relayed
from benchmarks.report import Table, Target, slowest_first
from benchmarks.rivals import Rivals, Timings
from benchmarks.visitors import CHOICE, DRAG, FRAMED, LAB, Visitor, can_drag
from occamlab.pages import COURSE
from occamlab.ui.engine.link import read_state
from occamlab.ui.lab.controls import Number
from tests.browser.driving import chromium, serve


@pytest.mark.parametrize(
    ("event", "began", "ended", "frames"),
    [
        (95, 100, 105, 1),
        (85, 100, 116, 1),
        (80, 100, 105, 2),  # the display ticked at 83.3 too
        (95, 100, 140, 3),  # one slow frame is not "the next frame"
        (101, 100, 110, 1),  # the event joined a frame that had begun
    ],
)
def test_frames_are_periods_of_the_display(event, began, ended, frames):
    assert Lap.of(event, began, ended) == Lap(ended - event, frames)


def test_the_clock_runs_until_every_chart_is_drawn_again():
    chart = '<svg class="js-plotly-plot"><g class="scatterlayer"><path d="M0,0H9"/></g></svg>'
    script = """<script>addEventListener("pointermove", () => {
        const [first, second] = document.querySelectorAll("path");
        first.setAttribute("d", "M0,0H1");
        second.setAttribute("d", "");
        setTimeout(() => second.setAttribute("d", "M0,0H2"), 300);
    })</script>"""
    with chromium() as browser:
        hand = Hand(browser, "")
        hand.page.goto(f"data:text/html,{chart * 2}{script}")
        [lap] = hand.steps(CHARTS, [(20, 20)])
    assert lap.ms >= 299
    assert lap.frames >= 18


def test_a_simulated_visitor_reaches_the_settings_that_it_asks_for():
    async def visit(crowd):
        async with Visitor.arrive(crowd.url, 6, crowd.labs, crowd.note) as visitor:
            await visitor.drag("noise", [0.4, 0.5])
            links = [visitor.meta["link"]]
            await visitor.choose("spacing", "random")
            links.append(visitor.meta["link"])
            while FRAMED not in {kind for kind, *_ in crowd.waits}:
                await visitor.drag("degree", [4 if visitor.state.settings.degree == 3 else 3])
            await visitor.go("confusion")
            return [*links, visitor.meta["link"]]

    with gathered(serve, Visitor, ["fit", "confusion"]) as crowd:
        links = asyncio.run(asyncio.wait_for(visit(crowd), 120))
        assert {DRAG, CHOICE, LAB} <= {kind for kind, *_ in crowd.waits}
        assert not crowd.errors
        crowd.server.kill()
        asyncio.run(crowd.visit(1, time.monotonic(), time.monotonic() + 1))
    assert links == [
        "fit?noise=0.5&seed=6&lang=en",
        "fit?noise=0.5&spacing=random&seed=6&lang=en",
        "confusion?lang=en",
    ]
    assert crowd.errors.total() == 1


def test_visitors_leave_alone_a_number_with_too_many_positions_to_list():
    state = read_state(COURSE.load("fit"), {})
    assert can_drag(Number(0, 0, 1, 0.01), state)
    assert not can_drag(Number(0, 0, 10**6, place="marks"), state)


def test_tracebacks_in_the_servers_log_are_errors():
    log = (
        'started\nThe scene failed\nTraceback (most recent call last):\n  File "a.py"\n    f()\nKeyError: 1\n'
    )
    assert list(logged_errors(log * 2)) == ["On the server: KeyError: 1"] * 2


def test_a_control_that_the_defaults_hide_is_reached_by_a_choice():
    cases = {(state.view.id, c.name): (state, c) for state, c in controls.cases(COURSE.load("fit"))}
    assert cases["errors", "degree"][0].link == "fit?lang=en"
    [(state, points)] = [case for (_, name), case in cases.items() if name == "points"]
    assert points in state.offered


def timings(ms, frames, rate=None):
    return Timings([Lap(ms, frames)], [] if rate is None else [rate], [1])


@pytest.mark.parametrize(
    ("noise", "met"),
    [
        (timings(45, 3, 30), True),
        (timings(55, 3, 30), False),
        (timings(45, 3, 25), False),  # Dash, which showed nothing, is credited with 1000 / 150 a second
        (timings(55, 2, 58), True),
    ],
)
def test_a_drag_must_beat_dash_in_both_ways_or_reach_the_limit(noise, met):
    ours = dict.fromkeys([peers.DEGREE, *peers.DRAGS, peers.UPLOAD, peers.OWN_DEGREE], noise)
    found = peers.targets(ours, Rivals(timings(400, 24, 0), timings(150, 9, 0)))
    assert {target.what: target.met for target in found}["Dragging: noise"] is met


def test_one_slow_control_misses_the_target():
    timed = [controls.Timed("fit", "n", controls.DRAG, [Lap(ms, 3)]) for ms in (30, 40, 110)]
    assert [target.met for target in controls.targets(timed, 400)] == [False]
    assert [target.met for target in controls.targets(timed[:2], 400)] == [True]


def test_memory_that_keeps_growing_has_not_levelled_off():
    assert soak.late_growth([100, 200, 300, 400]) == pytest.approx(1 / 3)
    assert soak.late_growth([100, 200, 300, 300]) == 0


def test_both_sweeps_do_the_same_work():
    x = np.linspace(-1, 1, 100)
    data = x, np.sin(7 * x**2) + x, np.arange(100) % 10
    assert core.our_sweep(*data)[:9] == pytest.approx(core.their_sweep(*data)[:9])


@pytest.mark.parametrize("case", list(core.cases()), ids=lambda case: case.name)
def test_each_core_case_gives_a_result(case):
    assert case.prepare(case.usual)() is not None


def test_tables_are_markdown_with_the_slowest_first():
    rows = slowest_first([("a|b", 1.2345), ("c", 12345.6), ("d", None)], 1)
    assert Table("T", ("Name", "ms"), rows).markdown(2) == (
        "### T\n\n| Name | ms |\n| --- | --- |\n| c | 12,346 |\n| a\\|b | 1.23 |\n\nThe first 2 of 3 rows.\n"
    )


def test_the_command_goes_on_after_a_suite_breaks_and_keeps_what_that_had_found(
    tmp_path, capsys, monkeypatch
):
    def broken(options):
        yield Target("Early", "1 s", "0.5 s", True)
        raise OSError("no port")

    monkeypatch.setattr(soak, "run", broken)
    file = tmp_path / "found.json"
    assert command.main(["soak", "export", "--labs", "confusion", "--json", str(file)]) == 1
    [table] = json.loads(file.read_text(encoding="utf-8"))["tables"]
    assert [row[0] for row in table["rows"]] == ["confusion"]
    assert capsys.readouterr().out.strip().splitlines()[-2:] == [
        "| Early | 1 s | 0.5 s | met |",
        "| The suite `soak` | runs to its end | OSError('no port') | **missed** |",
    ]


def test_the_relay_delays_and_counts_what_it_carries():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        with relayed(url, round_trip=0.1, bits_a_second=4e6) as relay:
            began = time.monotonic()
            with socket.create_connection(("127.0.0.1", urlsplit(relay.url).port)) as browser:
                with listener.accept()[0] as server:
                    server.sendall(sent := bytes(range(250)) * 200)
                assert browser.makefile("rb").read() == sent
            # A handshake, 400,000 bits, and one way.
            assert time.monotonic() - began >= 0.1 + 0.1 + 0.05
    assert relay.downloaded == 50_000


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["speed"], "no suite speed"),
        (["classroom", "--visitors", "5000"], "not between 12 and 300"),
    ],
)
def test_unusable_options_are_refused_before_anything_starts(arguments, cause, capsys):
    with pytest.raises(SystemExit):
        command.read_options(arguments)
    assert cause in capsys.readouterr().err
