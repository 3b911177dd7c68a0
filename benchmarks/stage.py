"""Where to put the mouse on our own page, and when that page is ready for it."""

import math
import subprocess
import time
from contextlib import suppress

import psutil
from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as Timeout

from benchmarks.hand import Hand, Point, box
from occamlab.ui.hosts.streamlit.startup import LEARNERS_AFTER_SECONDS

FRAMES_PATIENCE_MS = 2000


def until_warm(server: subprocess.Popen[bytes]) -> None:
    """A server loads scikit-learn a few seconds after it starts."""
    process = psutil.Process(server.pid)
    time.sleep(LEARNERS_AFTER_SECONDS + 0.2)
    for _ in range(100):
        if process.cpu_percent(0.3) < 5:
            return


def show(hand: Hand, link: str) -> None:
    """Opens a link just as it is. A simulation may go on refining, as in use."""
    hand.stage(
        """({ root, director, actions }, link) => new Promise((resolve, reject) => {
          const settled = director.settled;
          director.settled = (...told) => {
            (director.settled = settled)(...told);
            root.addEventListener("painted", () => setTimeout(resolve), { once: true });
          };
          setTimeout(reject, 20000, `${link} did not open`);
          actions.closeSheet();
          director.restore(link);
        })""",
        link if "?" in link else f"{link}?",
    )


def reveal(hand: Hand, name: str) -> None:
    """Opens the sheet if the control is in it."""
    if hand.page.locator(f'.sheet [data-control="{name}"]').count():
        hand.stage("stage => stage.actions.sheet()")
        hand.page.evaluate(
            "async () => { for (let i = 0; i < 4; i++) await new Promise(requestAnimationFrame) }"
        )


def slider_stops(slider: Locator) -> tuple[list[Point], int]:
    """The place of each value of a range input, and which of them it has now."""
    left, top, width, height = box(slider)
    last, now = slider.evaluate("e => [e.max, e.value].map((value) => Math.round((value - e.min) / e.step))")
    inset = height * 0.35  # half the thumb
    places = [
        (left + inset + (width - 2 * inset) * i / max(last, 1), top + height / 2) for i in range(last + 1)
    ]
    return places, min(now, last)


def onwards(stops: list[Point], now: int) -> list[Point]:
    """Towards the longer side. Where values lie closer than two pixels, the next one cannot be hit."""
    stride = math.ceil(2 * len(stops) / max(stops[-1][0] - stops[0][0], 1))
    return max(stops[now + 1 :], stops[:now][::-1], key=len)[stride - 1 :: stride]


def await_frames(hand: Hand, thumb: Point, count: int) -> None:
    """Rest the pointer on the lead control, which asks for its frames. Late ones are not waited for."""
    hand.move(thumb)
    with suppress(Timeout):
        hand.page.wait_for_function(
            "count => document.querySelector('.occam').stage.director.frameCount >= count",
            arg=count,
            timeout=FRAMES_PATIENCE_MS,
        )
