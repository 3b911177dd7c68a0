"""Ten large uploads at once, then the costliest view: the server's memory, and its return."""

import asyncio
from argparse import Namespace
from contextlib import AsyncExitStack

import psutil

from benchmarks.classroom import COSTLIEST
from benchmarks.crowd import megabytes
from benchmarks.protocols import Live
from benchmarks.report import Findings, Target, figure
from benchmarks.stage import until_warm
from benchmarks.tables import noisy_sine
from occamlab.ui.hosts.streamlit.budget import BUDGET
from tests.browser.driving import serve

VISITORS = 10
RETURN_SECONDS = 5
KEPT_MEGABYTES = 100


def run(options: Namespace) -> Findings:
    with serve() as (url, process):
        table, server = noisy_sine(500_000, other_columns=2), psutil.Process(process.pid)
        until_warm(process)
        before = megabytes(server)
        served, refused, peak, after = asyncio.run(asyncio.wait_for(_rush(url, server, table), 150))
    yield Target(
        f"Ten {len(table) / 1e6:.0f} MB uploads at once, then the costliest view",
        f"within {figure(BUDGET / 2**20)} MB, and each is served or told why not",
        f"{figure(peak)} MB at the peak; {served} served, {refused} refused",
        peak <= BUDGET / 2**20 and served > 0 and served + refused == VISITORS,
    )
    yield Target(
        f"Memory {RETURN_SECONDS} s after they left",
        f"within {KEPT_MEGABYTES} MB of that before ({figure(before)} MB)",
        f"{figure(after)} MB",
        after <= before + KEPT_MEGABYTES,
    )


async def _rush(url: str, server: psutil.Process, table: bytes) -> tuple[int, int, float, float]:
    async def study(live: Live) -> str:
        if "full" in await live.ask_with(table, base="fit?dataset=own"):
            return "refused"
        reply = await live.ask_with(table, base=COSTLIEST)
        return "served" if "data-readout" in reply["patch"].get("readouts", "") else "failed"

    peak = 0.0
    async with AsyncExitStack() as channels:
        lives = [await channels.enter_async_context(Live.channel(url)) for _ in range(VISITORS)]
        everyone = asyncio.gather(*map(study, lives))
        while not everyone.done():
            peak = max(peak, megabytes(server))
            await asyncio.sleep(0.05)
    await asyncio.sleep(RETURN_SECONDS)
    return everyone.result().count("served"), everyone.result().count("refused"), peak, megabytes(server)
