"""A class opens the app within a few seconds, and then everyone changes something every two seconds."""

import asyncio
import sys
import time
from argparse import Namespace
from dataclasses import dataclass
from functools import partial

from benchmarks.crowd import ARRIVAL, PACE_SECONDS, Crowd, Server, gathered, percentile
from benchmarks.report import Cell, Findings, Table, Target, figure, slowest_first
from benchmarks.rivals import serve_stock
from benchmarks.visitors import CHANGES, FRAMED, StockVisitor, Visitor
from tests.browser.driving import serve

USUAL_SECONDS = 30
ARRIVALS_A_SECOND = 6
SETTLING_SECONDS = 2
P95_TARGETS = {30: 100, 100: 300}


@dataclass(frozen=True)
class Lesson:
    """Measured from `start`, shortly after the last visitor is due."""

    app: str
    visitors: int
    crowd: Crowd
    start: float
    seconds: int
    cpu_share: float
    megabytes: tuple[float, float, float]
    """The server's, before the class, at the start and at the end."""

    def changes(self, rank: int) -> float | None:
        return percentile(self.crowd.times(CHANGES, self.start), rank)


def run(options: Namespace) -> Findings:
    seconds = options.seconds or USUAL_SECONDS
    apps: list[tuple[str, Server, type, list[int]]] = [
        ("Occam Lab", serve, Visitor, options.visitors),
        ("Stock Streamlit", partial(serve_stock, options.baseline), StockVisitor, options.stock_visitors),
    ]
    lessons = []
    for app, server, kind, sizes in apps:
        for visitors in sizes:
            print(f"classroom: {app}, {visitors} visitors", file=sys.stderr)
            with gathered(server, kind, options.labs) as crowd:
                lessons.append(asyncio.run(teach(app, crowd, visitors, seconds)))
    ours = lessons[: len(options.visitors)]
    tables = [_summary(lessons), _memory(lessons), *map(_by_kind, ours)]
    if errors := [
        (each.app, each.visitors, error, n) for each in lessons for error, n in each.crowd.errors.items()
    ]:
        tables.append(Table("Errors", ("App", "Visitors", "Error", "Times"), errors))
    return Findings(tables, [_target(each) for each in ours if each.visitors in P95_TARGETS])


async def teach(app: str, crowd: Crowd, visitors: int, seconds: int) -> Lesson:
    now, empty = time.monotonic(), crowd.megabytes
    start = now + visitors / ARRIVALS_A_SECOND + SETTLING_SECONDS
    async with asyncio.TaskGroup() as visits:
        for seed in range(1, visitors + 1):
            visits.create_task(crowd.visit(seed, now + seed / ARRIVALS_A_SECOND, start + seconds))
        await asyncio.sleep(start - time.monotonic())
        seated, cpu = crowd.megabytes, crowd.cpu_seconds
        await asyncio.sleep(seconds)
        share = (crowd.cpu_seconds - cpu) / seconds
        return Lesson(app, visitors, crowd, start, seconds, share, (empty, seated, crowd.megabytes))


def _summary(lessons: list[Lesson]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for each in lessons:
        made = len(each.crowd.times((*CHANGES, FRAMED), each.start)) / each.seconds
        pace, load = f"{figure(made)} of {figure(each.visitors / PACE_SECONDS)}", f"{each.cpu_share:.0%}"
        rows.append(
            (
                each.app,
                each.visitors,
                each.changes(50),
                each.changes(95),
                pace,
                load,
                each.crowd.errors.total(),
            )
        )
    columns = ("App", "Visitors", "p50 ms", "p95 ms", "Changes a second", "Server's use of a core", "Errors")
    return Table("A class: from a change to its scene", columns, slowest_first(rows, 3))


def _memory(lessons: list[Lesson]) -> Table:
    rows: list[tuple[Cell, ...]] = []
    for each in lessons:
        empty, seated, end = each.megabytes
        rows.append(
            (each.app, each.visitors, empty, end, *((mb - empty) / each.visitors for mb in (seated, end)))
        )
    columns = ("App", "Visitors", "Before", "At the end", "A visitor, on arrival", "A visitor, at the end")
    return Table("A class: the server's memory in MB", columns, rows)


def _by_kind(lesson: Lesson) -> Table:
    kinds = {kind for kind, *_ in lesson.crowd.waits}
    waits = {kind: lesson.crowd.times([kind], 0 if kind == ARRIVAL else lesson.start) for kind in kinds}
    rows: list[tuple[Cell, ...]] = [
        (kind, len(times), percentile(times, 50), percentile(times, 95), max(times))
        for kind, times in waits.items()
        if times
    ]
    columns = ("Wait", "Count", "p50 ms", "p95 ms", "Slowest ms")
    return Table(f"{lesson.visitors} visitors, by kind of wait", columns, slowest_first(rows, 3))


def _target(lesson: Lesson) -> Target:
    limit, p95, errors = P95_TARGETS[lesson.visitors], lesson.changes(95), lesson.crowd.errors.total()
    return Target(
        f"{lesson.visitors} visitors",
        f"p95 at most {limit} ms, no errors",
        f"{'no change was answered' if p95 is None else f'{figure(p95)} ms'}, {errors} errors",
        p95 is not None and p95 <= limit and not errors,
    )
