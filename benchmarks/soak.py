"""Thirty places, each taken by one visitor after another."""

import asyncio
import random
import time
from argparse import Namespace
from collections.abc import Sequence
from itertools import count
from statistics import mean

from benchmarks.crowd import ARRIVAL, Crowd, gathered, percentile
from benchmarks.report import Cell, Findings, Table, Target, figure
from benchmarks.visitors import CHANGES, Visitor
from tests.browser.driving import serve

USUAL_SECONDS = 600
PLACES = 30
STAY_SECONDS = (20, 90)
PERIODS = 20
LEVEL = 0.05
"""The most that memory may grow from the third quarter of the run to the last."""


def run(options: Namespace) -> Findings:
    with gathered(serve, Visitor, options.labs) as crowd:
        rows, memory = asyncio.run(_soak(crowd, options.seconds or USUAL_SECONDS))
    columns = ("Second", "Visitors so far", "Server's MB", "p50 ms", "p95 ms", "Visitors' errors so far")
    yield Table(f"{PLACES} visitors coming and going", columns, rows)
    if crowd.errors:
        yield Table("Errors", ("Error", "Times"), crowd.errors.most_common())
    errors, growth = crowd.errors.total(), late_growth(memory)
    measured = f"{errors} errors; {growth:+.1%}, ending at {figure(memory[-1])} MB"
    wanted = f"no errors; memory within {LEVEL:.0%} over the last quarter"
    yield Target("Soak", wanted, measured, not errors and growth <= LEVEL)


def late_growth(memory: Sequence[float]) -> float:
    quarter = len(memory) // 4
    return mean(memory[-quarter:]) / mean(memory[-2 * quarter : -quarter]) - 1


async def _soak(crowd: Crowd, seconds: int) -> tuple[list[tuple[Cell, ...]], list[float]]:
    start, seeds, chance = time.monotonic(), count(1), random.Random(0)
    period, readings = seconds / PERIODS, []

    async def place(arrives: float) -> None:
        while arrives < start + seconds:
            leaves = min(arrives + chance.uniform(*STAY_SECONDS), start + seconds)
            await crowd.visit(next(seeds), arrives, leaves)
            arrives = max(leaves, time.monotonic())

    async with asyncio.TaskGroup() as places:
        for number in range(PLACES):
            places.create_task(place(start + period * number / PLACES))
        for number in range(1, PERIODS + 1):
            await asyncio.sleep(start + number * period - time.monotonic())
            readings.append((start + number * period, crowd.megabytes, crowd.errors.total()))

    rows: list[tuple[Cell, ...]] = []
    for end, megabytes, errors in readings:
        waits, visitors = crowd.times(CHANGES, end - period, end), len(crowd.times([ARRIVAL], end=end))
        rows.append((end - start, visitors, megabytes, percentile(waits, 50), percentile(waits, 95), errors))
    return rows, [megabytes for _, megabytes, _ in readings]
