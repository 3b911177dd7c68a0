"""Every control of every view, worked through the page at the view's defaults."""

import math
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass

from playwright.sync_api import Error, Locator

from benchmarks import stage
from benchmarks.hand import PATIENCE_MS, STAGE, Hand, Lap, box, centre, typical
from benchmarks.report import Findings, Table, Target, figure, slowest_first
from benchmarks.rivals import Rival, time_dash, time_stock
from occamlab.pages import COURSE
from occamlab.ui.engine.link import State, change_state, read_state
from occamlab.ui.lab.controls import Choice, Control, Seed, Toggle, settle
from occamlab.ui.lab.queries import read_query
from occamlab.ui.lab.views import Lab
from tests.browser.driving import chromium, serve

MOVES = 3
WIDGET_PATIENCE_MS = 2000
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
    stock, dash, timed, untimed = Rival(), Rival(), list[Timed](), list[tuple[str, str, str]]()
    with chromium() as browser:
        time_stock(browser, options.baseline, stock)
        time_dash(browser, options.baseline, dash)
        with serve() as (url, _), closing((hand := Hand(browser, url)).context):
            hand.open("").page.set_default_timeout(PATIENCE_MS)
            for lab in options.labs:
                print(f"controls: {lab}", file=sys.stderr)
                for state, control in cases(COURSE.load(lab)):
                    name = state.link.replace("lang=en", "").rstrip("?&")
                    try:
                        timed.append(Timed(name, control.name, *_work(hand, state, control)))
                    except (LookupError, TimeoutError, Error) as cause:
                        untimed.append((name, control.name, str(cause).splitlines()[0]))
    return Findings(_tables(timed, untimed, stock, dash), targets(timed, stock.slider.ms, dash.slider.ms))


def cases(lab: Lab) -> Iterator[tuple[State, Control]]:
    """Each control of each view, with the settings nearest to the defaults at which it is offered."""
    for view in lab.views:
        start = read_state(lab, {"view": view.id, "lang": "en"})
        nearby = [start, *_neighbours(start)]
        for control in view.controls:
            yield next((state for state in nearby if control in state.offered), start), control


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
    stage.show(hand, state)
    if (refusal := hand.page.locator(f"{STAGE} .refusal")).count():
        raise LookupError(f"the page has no scene: {refusal.inner_text()}")
    gesture, laps = _gesture(hand, state, control)
    stage.at_rest(hand)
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
    if control.place == "sheet" and isinstance(control, Choice | Toggle):
        (widget := stage.widget(hand, state, name)).wait_for(timeout=WIDGET_PATIENCE_MS)
        return CLICK, [stage.choose(hand, widget)]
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
    if is_lead:
        stage.await_frames(hand, stops[now], len(stops))
    onwards = max(stops[now + 1 :], stops[:now][::-1], key=len)
    # Where values lie closer than pixels, the next one cannot be hit.
    stride = math.ceil(2 * len(stops) / max(stops[-1][0] - stops[0][0], 1))
    with hand.holding(stops[now]):
        laps = hand.steps(STAGE, onwards[stride - 1 :: stride][:MOVES])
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


def _tables(
    timed: list[Timed], untimed: list[tuple[str, str, str]], stock: Rival, dash: Rival
) -> list[Table]:
    columns = ("Link", "Control", "Median ms", "Slowest ms", "Frames")
    titles = {
        LEAD: f"Lead controls (stock Streamlit's slider: {figure(stock.slider.ms)} ms)",
        DRAG: f"Other drags (Dash's slider: {figure(dash.slider.ms)} ms)",
        CLICK: f"Choices and clicks (stock Streamlit's slider: {figure(stock.slider.ms)} ms)",
    }
    tables = []
    for gesture, title in titles.items():
        rows = (
            (each.link, each.control, each.usual.ms, max(lap.ms for lap in each.laps), each.usual.frames)
            for each in timed
            if each.gesture == gesture
        )
        tables.append(Table(title, columns, slowest_first(rows, 2)))
    return [*tables, Table("Controls that were not timed", ("Link", "Control", "Why"), untimed)]


def targets(timed: Sequence[Timed], stock_ms: float, dash_ms: float) -> list[Target]:
    rules = (
        (LEAD, "The lead control of every view", "15× stock, or the next frame", stock_ms / 15),
        (DRAG, "Every other drag", "no slower than Dash's slider", dash_ms),
        (CLICK, "Every choice and click", "no slower than the stock slider", stock_ms),
    )
    found = []
    for gesture, what, wanted, limit in rules:
        if laps := [each.usual for each in timed if each.gesture == gesture]:
            within, times = sum(lap.ms <= limit or lap.frames == 1 for lap in laps), [lap.ms for lap in laps]
            measured = (
                f"{within} of {len(laps)}; median {figure(typical(laps).ms)} ms, slowest {figure(max(times))}"
            )
            found.append(Target(what, f"{wanted} ({figure(limit)} ms)", measured, within == len(laps)))
    return found
