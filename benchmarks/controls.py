"""Every control of every lab, worked through the page."""

import math
import sys
import time
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from playwright.sync_api import Error, Locator

from benchmarks import rivals, stage
from benchmarks.hand import STAGE, Hand, Lap, box, centre, typical
from benchmarks.report import Findings, Table, Target, figure, slowest_first
from occamlab.pages import COURSE
from occamlab.ui.engine.link import State, change_state, read_state
from occamlab.ui.lab.controls import Choice, Control, Seed, Toggle, settle
from occamlab.ui.lab.queries import read_query
from occamlab.ui.lab.views import Lab
from tests.browser.driving import chromium, serve

MOVES = 3
DRAG_MS = 100
OUT_OF_TIME = "out of time"
LEAD, DRAG, CLICK = "lead", "drag", "click"


@dataclass(frozen=True)
class Timed:
    link: str
    control: str
    gesture: str
    laps: Sequence[Lap]

    @property
    def usual(self) -> Lap:
        return typical(self.laps)


def run(options: Namespace) -> Findings:
    peers, timed, untimed = rivals.timed(options.rounds), list[Timed](), list[tuple[str, str, str]]()
    with chromium() as browser, serve() as (url, server), closing((hand := Hand(browser, url)).context):
        hand.first_charts("fit")
        stage.until_warm(server)
        for lab in reversed(options.labs):  # the later labs are the costlier
            print(f"controls: {lab}", file=sys.stderr)
            for state, control in cases(COURSE.load(lab), options.thorough):
                name = state.link.replace("lang=en", "").rstrip("?&")
                try:
                    if time.monotonic() > options.deadline:
                        raise LookupError(OUT_OF_TIME)
                    timed.append(Timed(name, control.name, *_work(hand, state, control)))
                except (LookupError, TimeoutError, Error) as cause:
                    untimed.append((name, control.name, str(cause).splitlines()[0]))
    yield from _tables(timed)
    yield Table("Controls that were not timed", ("Link", "Control", "Why"), untimed)
    if left := sum(why == OUT_OF_TIME for *_, why in untimed):
        yield Target("Controls timed", "all", f"{left} left out; run `controls` by itself", False)
    yield from targets(timed, peers.stock.ms)


def cases(lab: Lab, in_every_view: bool = False) -> Iterator[tuple[State, Control]]:
    """Each view's lead and each other control, at the settings nearest to the defaults that offer it."""
    found = []
    for view in lab.views:
        start = read_state(lab, {"view": view.id, "lang": "en"})
        nearby = [start, *_neighbours(start)]
        for control in view.controls:
            found.append((next((state for state in nearby if control in state.offered), start), control))
    seen = set()
    for state, control in sorted(found, key=lambda case: case[1] not in case[0].offered):
        if control is state.view.lead_control or in_every_view:
            yield state, control
        elif control.name not in seen:
            seen.add(control.name)
            yield state, control


def _neighbours(start: State) -> Iterator[State]:
    """One choice away, and then the presets."""
    for control in start.offered:
        if isinstance(control, Choice | Toggle):
            options = (
                settle(control.options, start.settings) if isinstance(control, Choice) else (True, False)
            )
            yield from (change_state(start, {control.name: option}) for option in options)
    presets = (read_state(start.lab, read_query(query)) for query in start.lab.presets.values())
    yield from (state for state in presets if state.view.id == start.view.id)


def _work(hand: Hand, state: State, control: Control) -> tuple[str, list[Lap]]:
    """Raises `LookupError` with the reason if the control cannot be timed."""
    if control not in state.offered:
        raise LookupError("offered only with own data, or with settings that no preset or one choice gives")
    stage.show(hand, state.link)
    if (refusal := hand.page.locator(f"{STAGE} .refusal")).count():
        raise LookupError(f"the page has no scene: {refusal.inner_text()}")
    stage.reveal(hand, control.name)
    gesture, laps = _gesture(hand, state, control)
    if not any(laps):
        raise LookupError(f"a {gesture} changed nothing")
    return gesture, [lap for lap in laps if lap]


def _gesture(hand: Hand, state: State, control: Control) -> tuple[str, Sequence[Lap | None]]:
    """The most direct gesture that the page offers for a control."""
    name = control.name
    # A mark names the control, or a part such as `matrix.0.1`: bare in some attributes, else in JSON.
    bare, in_json = (f'="{name}"', f'^="{name}."'), (f"""*='"{name}"'""", f"""*='"{name}.'""")

    def marks(tests: Sequence[str], *selectors: str) -> Locator:
        either = ", ".join(selector.replace("]", f"{test}]") for selector in selectors for test in tests)
        return hand.page.locator(STAGE).locator(either).locator("visible=true")

    if (slider := marks(bare, "input[data-control]").and_(hand.page.locator("[type=range]"))).count():
        is_lead = control is state.view.lead_control
        return LEAD if is_lead else DRAG, _slide(hand, slider, is_lead)
    if (cells := marks(bare, ".editable [data-control]")).count():
        return DRAG, _pull_cell(hand, cells.first)
    if (handles := marks(bare, "[data-drag]").or_(marks(in_json, "[data-drag-x]", "[data-drag-y]"))).count():
        return DRAG, _pull_handle(hand, handles.nth(handles.count() // 2))
    if (own := marks(bare, "button[data-control]", "input[data-control]", "select[data-control]")).count():
        return CLICK, [_use(hand, own) for _ in range(MOVES if isinstance(control, Seed) else 1)]
    if (buttons := marks(in_json, ".panels [data-set]", ".buttons [data-set]")).count():
        unchosen = buttons.and_(hand.page.locator(":not(.selected, [aria-pressed=true])"))
        return CLICK, [hand.click(STAGE, centre(unchosen.nth(unchosen.count() // 2)))]
    if (charts := marks(bare, "[data-click]")).count():
        left, top, width, height = box(charts.first)
        return CLICK, [hand.click(STAGE, (left + width * 0.6, top + height * 0.3))]
    raise LookupError(f"no pointer gesture here ({type(control).__name__.lower()}, {control.place})")


def _slide(hand: Hand, slider: Locator, is_lead: bool) -> list[Lap]:
    """A few values beside the default, towards the longer side."""
    stops, now = stage.slider_stops(slider)
    path = stage.onwards(stops, now)[:MOVES]
    if is_lead:
        stage.await_frames(hand, stops[now], min(len(stops), max(map(stops.index, path), default=now) + 2))
    with hand.holding(stops[now]):
        laps = hand.steps(STAGE, path)
        hand.move(stops[now])
    return laps


def _pull_cell(hand: Hand, cell: Locator) -> list[Lap]:
    x, y = centre(cell)
    way = 1 if cell.evaluate("e => e.max - e.value >= e.value - e.min") else -1
    with hand.holding((x, y)):
        return hand.steps(STAGE, [(x + way * 5 * i, y) for i in range(1, MOVES + 1)])


def _pull_handle(hand: Hand, handle: Locator) -> list[Lap]:
    """Diagonally across the middle of its chart, where there is room in both directions."""
    x, y = centre(handle)
    middle = centre(handle.locator("xpath=ancestor::*[@class='plot']"))
    dx, dy = math.copysign(18, middle[0] - x), math.copysign(12, middle[1] - y)
    with hand.holding((x, y)):
        return hand.steps(STAGE, [(x + dx * i, y + dy * i) for i in range(1, MOVES + 1)])


def _use(hand: Hand, element: Locator) -> Lap | None:
    """The browser's own list of options is outside the page, so a key picks from it."""
    if element.evaluate("e => e.matches('select, [type=search]')"):
        key = element.evaluate("e => e.type === 'search' ? 'e' : e.selectedIndex ? 'ArrowUp' : 'ArrowDown'")
        element.focus()
        lap = hand.lap(STAGE, "keydown", lambda: hand.page.keyboard.press(key))
        element.blur()
        return lap
    return hand.click(STAGE, centre(element))


def _tables(timed: Sequence[Timed]) -> Iterator[Table]:
    columns = ("Link", "Control", "Median ms", "Slowest ms", "Frames")
    for gesture, title in {LEAD: "Lead controls", DRAG: "Other drags", CLICK: "Choices and clicks"}.items():
        rows = (
            (each.link, each.control, each.usual.ms, max(lap.ms for lap in each.laps), each.usual.frames)
            for each in timed
            if each.gesture == gesture
        )
        yield Table(title, columns, slowest_first(rows, 2))


def targets(timed: Sequence[Timed], stock_ms: float) -> Iterator[Target]:
    rules = (
        (LEAD, "The lead control of every view", "the next frame", 0),
        (DRAG, "Every other drag", f"a first result in {DRAG_MS} ms", DRAG_MS),
        (
            CLICK,
            "Every choice and click",
            f"no slower than the stock slider, {figure(stock_ms)} ms",
            stock_ms,
        ),
    )
    for gesture, what, wanted, limit in rules:
        if laps := [each.usual for each in timed if each.gesture == gesture]:
            within, slowest = (
                sum(lap.ms <= limit or lap.frames == 1 for lap in laps),
                max(lap.ms for lap in laps),
            )
            measured = (
                f"{within} of {len(laps)}; median {figure(typical(laps).ms)} ms, slowest {figure(slowest)}"
            )
            yield Target(what, wanted, measured, within == len(laps))
