"""Inputs generated from the labs' own declarations."""

from hypothesis import strategies as st

from occamlab.pages import COURSE
from occamlab.ui.engine.link import change_state, read_state
from occamlab.ui.lab.array_controls import Grid, Points, Words
from occamlab.ui.lab.controls import Choice, Number, Pin, Text, Toggle, settle
from occamlab.ui.lab.queries import write_query
from occamlab.ui.tables.upload import ManyColumns, Reading

AWKWARD = ["a<b", "$5 and $6", "*", "=A1", "</script>", '"it\'s"', "![x](pixel.png)", "{x}", "\\", "色泽"]
VIEWS = [(page, view.id) for page in COURSE.pages for view in COURSE.load(page).views]


def _numbers(low, high, whole):
    if whole:
        return st.sampled_from([low, high]) | st.integers(int(low), int(high))
    return st.sampled_from([low, high]) | st.floats(low, high)


def _rectangles(draw, cells, rows, columns):
    width = draw(st.integers(*columns))
    row = st.lists(cells, min_size=width, max_size=width)
    return st.lists(row, min_size=rows[0], max_size=max(rows[0], min(rows[1], 12)))


def _values(draw, control, state):
    p = state.settings
    match control:
        case Number():
            return _numbers(settle(control.low, p), settle(control.high, p), control.whole)
        case Choice():
            return st.sampled_from(list(settle(control.options, p)) or [None])
        case Reading():
            return st.sampled_from(["decimal:comma", "sheet:a%3Bb;skip:2,4-6"])
        case ManyColumns():
            return st.just("1,3")
        case Toggle():
            return st.booleans()
        case Text():
            return st.sampled_from(AWKWARD).map(lambda text: text[: control.longest])
        case Pin():
            return st.just(write_query(state.query))
        case Grid():
            cells = _numbers(control.low, control.high, isinstance(control.step, int))
            return _rectangles(draw, cells, settle(control.rows, p), settle(control.columns, p))
        case Points():
            place = st.floats(-3, 3) | st.floats(-1e30, 1e30)
            row = st.integers(0, 30)
            return st.lists(st.tuples(row) | st.tuples(row, place, place), max_size=8)
        case Words():
            return _rectangles(draw, st.sampled_from([*AWKWARD, "yes", "no"]), control.rows, control.columns)
    return st.none()


@st.composite
def states(draw, page, view):
    """Any valid setting of a view. Each control is changed, or not, in the order declared."""
    lang = draw(st.sampled_from(["en", "zh"]))
    state = read_state(COURSE.load(page), {"view": view, "lang": lang})
    for control in state.view.controls:
        if draw(st.booleans()):
            state = change_state(state, {control.name: draw(_values(draw, control, state))})
            assert not state.problems
    return state
