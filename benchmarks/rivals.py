"""The two peer apps: the fit lab in stock Streamlit and in Dash, each with one slider from 0 to 15."""

import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser

from benchmarks.hand import CHARTS, Hand, Lap, Point, box, centre, typical
from tests.browser.driving import free_port, running, serve

DEGREES = 16
STEPS = (4, 5, 6, 7, 8, 9, 10, 11, 12, 13)
"""The degrees that each app is moved to, from its default of 3."""
SWEEP = (*range(12, 0, -1), *range(16), *range(14, 0, -1), *range(16), *range(14, 2, -1))
"""A drag back and forth, from the last of `STEPS`."""


@dataclass
class Timings:
    """One gesture in one app, over all rounds."""

    laps: list[Lap] = field(default_factory=list)
    rates: list[float] = field(default_factory=list)

    @property
    def ms(self) -> float:
        return typical(self.laps).ms

    @property
    def frames(self) -> int:
        return typical(self.laps).frames

    @property
    def rate(self) -> float | None:
        return median(self.rates) if self.rates else None


@dataclass
class Rival:
    slider: Timings = field(default_factory=Timings)
    cold_starts: list[float] = field(default_factory=list)


@contextmanager
def serve_stock(folder: Path, **options: Any) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    """Started in its own folder, or it would read our Streamlit configuration."""
    with serve(
        "--browser.gatherUsageStats=false", script=folder / "streamlit_app.py", cwd=folder, **options
    ) as served:
        yield served


@contextmanager
def visit_cold(browser: Browser, server: Any, starts: list[float], link: str = "") -> Iterator[Hand]:
    """Start a server and open its page once it answers. The seconds until the charts go in `starts`."""
    hand = Hand(browser, "")
    with closing(hand.context):
        began = time.time()
        with server as (hand.url, _):
            starts.append(hand.first_charts(link) - began)
            hand.page.wait_for_timeout(500)
            yield hand


def time_stock(browser: Browser, folder: Path, into: Rival) -> None:
    """Its slider reports on release, so its clock starts there."""
    server = serve_stock(folder, stderr=subprocess.DEVNULL)
    with visit_cold(browser, server, into.cold_starts) as hand:
        left, top, width, height = box(hand.page.locator("[data-testid=stSlider] [role=group] > div").first)
        stops = _stops(left, width, top + height / 2)
        for degree in STEPS:
            hand.move(stops[degree - 1])
            hand.press()
            hand.move(stops[degree])
            into.slider.laps += filter(None, [hand.lap(CHARTS, "pointerup", hand.release)])
            hand.page.wait_for_selector("[data-test-script-state=notRunning]")
        with hand.holding(stops[STEPS[-1]]):
            into.slider.rates.append(hand.updates_a_second(CHARTS, (stops[degree] for degree in SWEEP)))


def time_dash(browser: Browser, folder: Path, into: Rival) -> None:
    with visit_cold(browser, _serve_dash(folder), into.cold_starts) as hand:
        left, _, width, _ = box(hand.page.locator(".dash-slider-root"))
        scrub(hand, CHARTS, _stops(left, width, centre(hand.page.get_by_role("slider"))[1]), into.slider)


def scrub(hand: Hand, watch: str, stops: Sequence[Point], into: Timings) -> None:
    with hand.holding(stops[STEPS[0] - 1]):
        into.laps += hand.steps(watch, (stops[degree] for degree in STEPS))
        into.rates.append(hand.updates_a_second(watch, (stops[degree] for degree in SWEEP)))


@contextmanager
def _serve_dash(folder: Path) -> Iterator[tuple[str, subprocess.Popen[bytes]]]:
    url = f"http://127.0.0.1:{(port := free_port())}/"
    command = [sys.executable, str(folder / "dash_app.py"), str(port)]
    with running(command, url, cwd=folder, stderr=subprocess.DEVNULL) as process:
        yield url, process


def _stops(left: float, width: float, y: float) -> list[Point]:
    # A pixel inside at each end, where a press would miss the track.
    return [(left + 1 + (width - 2) * degree / (DEGREES - 1), y) for degree in range(DEGREES)]
