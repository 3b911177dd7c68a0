"""Where to put the mouse on our own page, and when that page is ready for it."""

import re
from contextlib import suppress

from playwright.sync_api import Locator
from playwright.sync_api import TimeoutError as Timeout

from benchmarks.hand import PATIENCE_MS, STAGE, Hand, Lap, Point, box, centre
from occamlab.ui.engine.link import State

FRAMES_PATIENCE_MS = 2000


def at_rest(hand: Hand) -> None:
    """Wait until Streamlit has caught up with the stage. A simulation may go on refining, as in use."""
    hand.page.wait_for_function(
        """() => {
          const [page, query] = document.querySelector('.occam').dataset.link.split('?');
          const settings = text => [...new URLSearchParams(text)].filter(([name]) => name !== 'lang').join();
          return location.pathname.endsWith(page) && settings(location.search) === settings(query)
            && document.querySelector('[data-test-script-state=notRunning]') }""",
        timeout=PATIENCE_MS,
    )


def show(hand: Hand, state: State) -> None:
    if hand.page.locator(STAGE).get_attribute("data-link") != state.link:
        hand.stage("(stage, link) => stage.director.go(link)", state.link)
    hand.page.wait_for_function(
        "link => document.querySelector('.occam').dataset.link === link", arg=state.link
    )
    at_rest(hand)


def slider_stops(slider: Locator) -> tuple[list[Point], int]:
    """The place of each value of a range input, and which of them it has now."""
    left, top, width, height = box(slider)
    last, now = slider.evaluate("e => [e.max, e.value].map((value) => Math.round((value - e.min) / e.step))")
    inset = height * 0.35  # half the thumb
    places = [
        (left + inset + (width - 2 * inset) * i / max(last, 1), top + height / 2) for i in range(last + 1)
    ]
    return places, min(now, last)


def await_frames(hand: Hand, thumb: Point, count: int) -> None:
    """Rest the pointer on the lead control, which asks for its frames. Late ones are not waited for."""
    hand.move(thumb)
    with suppress(Timeout):
        hand.page.wait_for_function(
            "count => document.querySelector('.occam').stage.director.frameCount >= count",
            arg=count,
            timeout=FRAMES_PATIENCE_MS,
        )


def widget(hand: Hand, state: State, name: str) -> Locator:
    """A control's Streamlit widget."""
    key = re.sub(r"[^\w-]", "-", f"{state.lab.id}.{state.view.id}.{name}")
    return hand.page.locator(f".st-key-{key}")


def choose(hand: Hand, widget: Locator, skip: int = 0) -> Lap | None:
    """Flip a toggle, or pick another option of a radio group or a select box after passing over `skip`."""
    widget.locator("input").first.wait_for(state="attached")  # Streamlit loads a widget's code on first use
    if widget.get_by_role("combobox").count():
        widget.get_by_role("combobox").click()
        others = hand.page.locator("[role=option]:not([aria-selected=true])")
        others.first.wait_for()
    elif widget.get_by_role("radiogroup").count():
        others = widget.locator("label:has(input[type=radio]:not(:checked))")
    else:
        others = widget.locator("label:has(input)")
    if not (count := others.count()):
        return None
    return hand.click(STAGE, centre(others.nth(skip % count)))
