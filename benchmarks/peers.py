"""The fit lab beside both peers, in rounds that each start the three servers anew."""

import sys
import tempfile
from argparse import Namespace
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import median

import numpy as np

from benchmarks import stage
from benchmarks.hand import CHARTS, FRAME_MS, STAGE, Hand, Point, centre
from benchmarks.report import Findings, Table, Target, figure, slowest_first
from benchmarks.rivals import STEPS, Rival, Timings, scrub, time_dash, time_stock, visit_cold
from occamlab.pages import COURSE
from occamlab.ui.engine.link import State, read_state
from tests.browser.driving import chromium, serve

OWN_ROWS = 100_000
FULL_RATE = 0.9 * 1000 / FRAME_MS
"""A drag loses a few frames at its two ends."""
MOVES = 55
WHOLE = f"{STAGE}, {CHARTS}"

DEGREE = "Degree"
NOISE, SIZE, POINT, CELL = DRAGS = ("Noise", "Sample size", "A data point", "A matrix cell")
CHOICE, NEW_LAB, KNOWN_LAB = CLICKS = (
    "A sidebar choice",
    "Another lab, first visit since the server started",
    "Another lab, visited before",
)
UPLOAD, OWN_DEGREE = f"{OWN_ROWS:,} own rows: first chart", f"{OWN_ROWS:,} own rows: degree"


def run(options: Namespace) -> Findings:
    stock, dash, cold_starts = Rival(), Rival(), list[float]()
    ours = defaultdict[str, Timings](Timings)
    with chromium() as browser, tempfile.TemporaryDirectory() as folder:
        file = _own_rows(Path(folder))
        for number in range(options.rounds):
            print(f"peers: round {number + 1} of {options.rounds}", file=sys.stderr)
            time_stock(browser, options.baseline, stock)
            time_dash(browser, options.baseline, dash)
            with visit_cold(browser, serve(), cold_starts, "fit") as hand:
                _scrub(hand, ours[DEGREE])
                _drags(hand, ours)
                _choices(hand, ours[CHOICE])
                _tours(hand, options.labs, ours)
                _own_data(hand, file, ours)
    return Findings(_tables(ours, cold_starts, stock, dash), targets(ours, cold_starts, stock, dash))


def _open(hand: Hand, lab: str, **query: object) -> State:
    state = read_state(COURSE.load(lab), {"lang": "en"} | {name: str(text) for name, text in query.items()})
    stage.show(hand, state)
    return state


def _scrub(hand: Hand, into: Timings) -> None:
    stops, now = stage.slider_stops(hand.control("degree"))
    stage.await_frames(hand, stops[now], len(stops))
    scrub(hand, WHOLE, stops, into)


def _drags(hand: Hand, ours: Mapping[str, Timings]) -> None:
    """No two moves ask for the same scene, so the server's cache cannot help."""

    def drag(name: str, start: Point, path: Sequence[Point], watch: str, *, continuous: bool) -> None:
        with hand.holding(start):
            if continuous:
                ours[name].rates.append(hand.updates_a_second(watch, path[:MOVES]))
            else:
                ours[name].laps += hand.steps(watch, path[: len(STEPS)])
        stage.at_rest(hand)

    for seed, continuous in ((1, False), (2, True)):
        for name, control in ((NOISE, "noise"), (SIZE, "n")):
            # Single steps start at the default. A whole drag needs the length of the slider.
            _open(hand, "fit", seed=seed, **({"n": 5} if continuous and name == SIZE else {}))
            stops, now = stage.slider_stops(hand.control(control))
            drag(name, stops[now], stops[now + 1 :], WHOLE, continuous=continuous)

        _open(hand, "fit", seed=seed)
        points = hand.page.locator("[data-point]")
        x, y = centre(points.nth(points.count() // 2))
        path = [(x + 2 * i, y - i) for i in range(2, MOVES + 2)]
        drag(POINT, (x, y), path, WHOLE, continuous=continuous)

        _open(hand, "confusion", tn=100 + seed)
        x, y = centre(hand.control("tp"))
        path = [(x + 5 * i, y) for i in range(1, MOVES + 1)]
        drag(CELL, (x, y), path, STAGE, continuous=continuous)


def _choices(hand: Hand, into: Timings) -> None:
    for seed, name in enumerate(("dataset", "spacing", "residuals") * 2, 3):
        state = _open(hand, "fit", seed=seed)
        into.laps += filter(None, [stage.choose(hand, stage.widget(hand, state, name))])
        stage.at_rest(hand)


def _tours(hand: Hand, labs: Sequence[str], ours: Mapping[str, Timings]) -> None:
    seen = {"fit", "confusion"}
    for lab in (*labs, *labs[::2]):
        if hand.page.locator(STAGE).get_attribute("data-link").startswith(f"{lab}?"):
            continue
        lap = hand.click(STAGE, centre(hand.page.locator(f'.occam-menu [data-lab="{lab}"]')))
        ours[KNOWN_LAB if lab in seen else NEW_LAB].laps += filter(None, [lap])
        seen.add(lab)
        stage.at_rest(hand)


def _own_rows(folder: Path) -> Path:
    random = np.random.default_rng(0)
    x = random.uniform(-1, 1, OWN_ROWS)
    rows = np.column_stack([x, np.sin(np.pi * x) + random.normal(0, 0.3, OWN_ROWS)])
    np.savetxt(file := folder / "own.csv", rows, "%.6f", ",", header="x,y", comments="")
    return file


def _own_data(hand: Hand, file: Path, ours: Mapping[str, Timings]) -> None:
    """The clock starts when the file is picked."""
    _open(hand, "fit")
    picker = hand.page.locator(".sheet [data-upload]")
    picker.wait_for(state="attached")
    ours[UPLOAD].laps += filter(None, [hand.lap(WHOLE, "change", lambda: picker.set_input_files(file))])
    if hand.settle().readout("rows") != OWN_ROWS:
        raise ValueError(f"The page shows {hand.readout('rows')} of the {OWN_ROWS} rows.")
    stage.at_rest(hand)
    _scrub(hand, ours[OWN_DEGREE])


def _tables(ours: Mapping[str, Timings], cold_starts: list[float], stock: Rival, dash: Rival) -> list[Table]:
    named = {f"Occam Lab: {name[0].lower()}{name[1:]}": timings for name, timings in ours.items()}
    named |= {"Stock Streamlit: degree, from release": stock.slider, "Dash: degree": dash.slider}
    rows = [
        (name, each.ms, max(lap.ms for lap in each.laps), each.frames, each.rate, len(each.laps))
        for name, each in named.items()
    ]
    starts = {"Occam Lab": cold_starts, "Stock Streamlit": stock.cold_starts, "Dash": dash.cold_starts}
    columns = ("Gesture", "Median ms", "Slowest ms", "Frames", "Updates a second", "Samples")
    return [
        Table("Pointer event to painted frame", columns, slowest_first(rows, 1)),
        Table(
            "Cold start to first charts",
            ("App", "Median s", "Slowest s"),
            slowest_first(((name, median(each), max(each)) for name, each in starts.items()), 1),
        ),
    ]


def targets(ours: Mapping[str, Timings], cold_starts: list[float], stock: Rival, dash: Rival) -> list[Target]:
    # Dash drops an answer when a newer value has been sent, so it shows more to a hand that waits for it.
    dash_rate = max(dash.slider.rate or 0, 1000 / dash.slider.ms)

    def timed(name: str) -> str:
        return f"{figure(ours[name].ms)} ms, frame {ours[name].frames}"

    def lead() -> Target:
        over_stock, over_dash = (rival.slider.ms / ours[DEGREE].ms for rival in (stock, dash))
        return Target(
            "Scrubbing the degree",
            "15× stock and 5× Dash, or the next frame",
            f"{timed(DEGREE)}; {over_stock:.1f}× stock, {over_dash:.1f}× Dash",
            (over_stock >= 15 and over_dash >= 5) or ours[DEGREE].frames == 1,
        )

    def drag(name: str) -> Target:
        faster, rate = dash.slider.ms / ours[name].ms, ours[name].rate or 0
        return Target(
            f"Dragging: {name.lower()}",
            "3× Dash with 4× its updates, or frame 2 at the full rate",
            f"{timed(name)}; {faster:.1f}× Dash; {figure(rate)} updates a second against {figure(dash_rate)}",
            (faster >= 3 and rate >= 4 * dash_rate) or (ours[name].frames <= 2 and rate >= FULL_RATE),
        )

    def click(name: str) -> Target:
        measured = f"{figure(ours[name].ms)} ms against {figure(stock.slider.ms)}"
        return Target(name, "no slower than the stock slider", measured, ours[name].ms <= stock.slider.ms)

    start, stock_start = median(cold_starts), median(stock.cold_starts)
    return [
        lead(),
        *map(drag, DRAGS),
        *(click(name) for name in CLICKS if name in ours),
        Target(
            "Cold start to first chart",
            "half the stock app's",
            f"{figure(start)} s against {figure(stock_start)}",
            start <= stock_start / 2,
        ),
        Target(UPLOAD, "within 2 s", f"{figure(ours[UPLOAD].ms / 1000)} s", ours[UPLOAD].ms <= 2000),
        Target(
            OWN_DEGREE,
            "in as few frames as with generated data",
            f"{timed(OWN_DEGREE)}, against {timed(DEGREE)}",
            ours[OWN_DEGREE].frames <= ours[DEGREE].frames,
        ),
    ]
