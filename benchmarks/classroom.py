"""A hall fills up, everyone changes something every two seconds, and then ten of them ask for long work."""

import asyncio
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, TypeAlias

import orjson

from benchmarks.crowd import ARRIVAL, PACE_SECONDS, Crowd, gathered, percentile
from benchmarks.protocols import Live
from benchmarks.report import Cell, Findings, Table, Target, figure, slowest_first
from benchmarks.rivals import serve_stock
from benchmarks.tables import noisy_sine
from benchmarks.visitors import CHANGES, FRAMED, StockVisitor, Visitor
from tests.browser.driving import serve

Work: TypeAlias = Callable[[Live, int], Awaitable[dict[str, Any]]]

USUAL_SECONDS = 8
ARRIVALS_A_SECOND = 6
SETTLING_SECONDS = 2
BUSY_VISITORS = 10
COSTLIEST = "risk?dataset=own&mode=minimise&penalty=l0&degree=20&lam=0.0013"


@dataclass(frozen=True)
class Period:
    name: str
    visitors: int
    """Those who change something every two seconds. Ten more do the `work`."""
    p95_ms: int = 0
    work: Work | None = None
    outcomes: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Measured:
    period: Period
    start: float
    end: float
    cpu_share: float
    megabytes: float


def run(options: Namespace) -> Findings:
    seconds, hall = options.seconds or USUAL_SECONDS, options.visitors
    few, many, rest = hall // 4, hall * 5 // 6, hall - BUSY_VISITORS
    works: dict[str, Work] = {
        "open `/risk` with L0 on 500,000 rows": partial(_open_costliest, noisy_sine(500_000)),
        "save an offline page": _save_page,
        "run `compare?view=power`": _run_power,
    }
    periods = [Period(f"{few} visitors", few, 100), Period(f"{many} visitors", many, 300)]
    periods += [
        Period(f"{hall} visitors, of whom ten {name}", rest, 150, work) for name, work in works.items()
    ]
    with gathered(serve, Visitor, options.labs) as crowd:
        ours = asyncio.run(teach(crowd, periods, seconds))
    yield _by_kind(crowd, ours[-len(works)].start)
    yield from (_target(crowd, each) for each in ours)
    yield Target("Errors in the hall", "none", "; ".join(crowd.errors) or "none", not crowd.errors)
    with gathered(serve_stock, StockVisitor, options.labs) as stock_crowd:
        [stock] = asyncio.run(teach(stock_crowd, [Period(f"Stock Streamlit, {few} visitors", few)], seconds))
    columns = ("Hall", "p50 ms", "p95 ms", "Changes a second", "Server's use of a core", "MB")
    rows = [*(_row(crowd, each) for each in ours), _row(stock_crowd, stock)]
    yield Table("A class: from a change to its scene", columns, rows)


async def teach(crowd: Crowd, periods: Sequence[Period], seconds: int) -> list[Measured]:
    """Each period is measured from shortly after the last of its visitors is due."""
    now, arrivals, starts = time.monotonic(), list[float](), list[float]()
    for period in periods:
        newcomers = max(0, period.visitors - len(arrivals))
        arrivals += [now + place / ARRIVALS_A_SECOND for place in range(newcomers)]
        starts.append(now + newcomers / ARRIVALS_A_SECOND + SETTLING_SECONDS)
        now = starts[-1] + seconds
    measured = []
    async with asyncio.TaskGroup() as visits:
        for seed, arrives in enumerate(arrivals, 1):
            visits.create_task(crowd.visit(seed, arrives, now))
        for period, start in zip(periods, starts, strict=True):
            await asyncio.sleep(start - time.monotonic())
            if period.work:
                # In a loop of its own, so that sending a large file holds up none of the clocks here.
                visits.create_task(
                    asyncio.to_thread(
                        asyncio.run, _keep_busy(crowd.url, period.work, seconds, period.outcomes)
                    )
                )
            cpu = crowd.cpu_seconds
            await asyncio.sleep(seconds)
            share = (crowd.cpu_seconds - cpu) / seconds
            measured.append(Measured(period, start, start + seconds, share, crowd.megabytes))
    return measured


async def _keep_busy(url: str, work: Work, seconds: int, outcomes: Counter[str]) -> None:
    """Those who are still waiting at the end leave."""

    async def one(seed: int) -> None:
        async with Live.channel(url) as live:
            reply = await work(live, seed)
            outcomes["refused" if "refusal" in reply else "served"] += 1

    with suppress(TimeoutError):
        await asyncio.wait_for(asyncio.gather(*map(one, range(1, BUSY_VISITORS + 1))), seconds)


async def _save_page(live: Live, seed: int) -> Any:
    return await live.ask(base=f"fit?seed={seed}", service="export_html")


async def _run_power(live: Live, seed: int) -> Any:
    for effort in count():
        reply = await live.ask(base=f"compare?view=power&seed={seed}", effort=effort)
        if "refusal" in reply or not orjson.loads(reply["patch"]["meta"])["refining"]:
            break
    return reply


async def _open_costliest(table: bytes, live: Live, seed: int) -> Any:
    return await live.ask_with(table, base=COSTLIEST)


def _row(crowd: Crowd, each: Measured) -> tuple[Cell, ...]:
    waits = crowd.times(CHANGES, each.start, each.end)
    made = len(crowd.times((*CHANGES, FRAMED), each.start, each.end)) / (each.end - each.start)
    pace = f"{figure(made)} of {figure(each.period.visitors / PACE_SECONDS)}"
    return (
        each.period.name,
        percentile(waits, 50),
        percentile(waits, 95),
        pace,
        f"{each.cpu_share:.0%}",
        each.megabytes,
    )


def _by_kind(crowd: Crowd, start: float) -> Table:
    kinds = {kind for kind, *_ in crowd.waits}
    waits = {kind: crowd.times([kind], 0 if kind == ARRIVAL else start) for kind in kinds}
    rows: list[tuple[Cell, ...]] = [
        (kind, len(times), percentile(times, 50), percentile(times, 95), max(times))
        for kind, times in waits.items()
        if times
    ]
    return Table(
        "The full hall, by kind of wait",
        ("Wait", "Count", "p50 ms", "p95 ms", "Slowest ms"),
        slowest_first(rows, 3),
    )


def _target(crowd: Crowd, each: Measured) -> Target:
    p95, limit = percentile(crowd.times(CHANGES, each.start, each.end), 95), each.period.p95_ms
    measured = "no change was answered" if p95 is None else f"{figure(p95)} ms"
    if each.period.work:
        served, refused = (each.period.outcomes[name] for name in ("served", "refused"))
        measured += f"; of the ten, {served} served in {each.end - each.start:.0f} s and {refused} refused"
    return Target(each.period.name, f"p95 of {limit} ms", measured, p95 is not None and p95 <= limit)
