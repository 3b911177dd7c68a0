"""Controls that hold one value. Each knows how to read itself from a link and write itself back.

A field typed `Depends[T]` takes a value, or a function of the settings declared before the control.
"""

import math
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal, TypeAlias, TypeVar

from core.errors import Refusal
from ui.settings import Settings

T = TypeVar("T")
Depends: TypeAlias = T | Callable[[Settings], T]

# "stage": beside the charts. "sidebar": a Streamlit widget. "marks": only handles, cells and buttons.
Place = Literal["stage", "sidebar", "marks"]


def settle(field: Any, p: Settings) -> Any:
    """The value of a `Depends` field."""
    return field(p) if callable(field) else field


def read_number(raw: object, low: float, high: float, *, whole: bool) -> float:
    """Typed or linked text must lie in the range. A dragged number is brought into it."""
    typed = isinstance(raw, str)
    try:
        value = float(unicodedata.normalize("NFKC", str(raw)).replace("−", "-"))
    except ValueError:
        raise Refusal("not_a_number") from None
    if not math.isfinite(value):
        raise Refusal("not_a_number")
    if typed and not low <= value <= high:
        raise Refusal("out_of_range", low=write_number(low), high=write_number(high))
    if typed and whole and not value.is_integer():
        raise Refusal("not_whole")
    value = min(max(value, low), high)
    return round(value) if whole else float(value) + 0.0


def write_number(value: float) -> str:
    """The shortest text that reads back as the same number."""
    return repr(float(value)).removesuffix(".0")


def log_stops(low: float, high: float, per_decade: int = 10) -> tuple[float, ...]:
    """Round numbers evenly spaced on a logarithmic scale. Whole ends give whole stops.

    >>> log_stops(2, 20, 4)
    (2, 3, 6, 10, 18, 20)
    """
    steps = range(math.floor(math.log10(low) * per_decade), math.ceil(math.log10(high) * per_decade))
    inner: list[float] = [float(f"{10 ** (step / per_decade):.2g}") for step in steps]
    if isinstance(low, int) and isinstance(high, int):
        inner = [round(stop) for stop in inner]
    return tuple(sorted({low, high, *(stop for stop in inner if low < stop < high)}))


@dataclass(frozen=True, eq=False)
class Control:
    """What every control has. Its label and help are the texts `control.NAME.label` and `.help`."""

    name: str
    default: Any = None
    _: KW_ONLY
    place: Place = "stage"
    when: Depends[bool] = True
    """Whether it is offered. It keeps its value meanwhile."""
    resets: tuple[str, ...] = ()
    """Controls that return to their defaults when the user changes this one."""
    keeps_effort: bool = False
    """It only reads a simulation's runs again, so a change need not start the refinement afresh."""
    follows: Callable[[Settings], bool] | None = None
    """When true of the settings, the value goes on to other labs whose control of this name has `follows`."""

    def initial(self, p: Settings) -> Any:
        return settle(self.default, p)

    def read(self, raw: Any, p: Settings) -> Any:
        """The value of a link's text or of a JSON value from the stage. Raises `Refusal`."""
        raise NotImplementedError

    def write(self, value: Any) -> str:
        return str(value)

    def edit(self, value: Any, path: Sequence[int], raw: Any, p: Settings) -> Any:
        """The value after a change to the part that a target such as `matrix.0.1` names."""
        raise Refusal("not_a_part")

    def nearest(self, text: str, p: Settings) -> Any:
        """What an earlier value becomes when another control has made it unusable."""
        return self.initial(p)


@dataclass(frozen=True, eq=False)
class Number(Control):
    """A slider with a box for an exact value. It holds whole numbers if `step`, or every stop, is an int."""

    low: Depends[float] = 0
    high: Depends[float] = 1
    step: float = 1
    _: KW_ONLY
    stops: Depends[Sequence[float]] = ()
    """Uneven slider positions, such as `log_stops(…)`. Any value from `low` to `high` can still be typed."""
    named: bool = False
    """Show the text `control.NAME.options.VALUE` in place of the box, for steps such as `reveal`."""

    def positions(self, p: Settings) -> Sequence[float]:
        """Where the slider rests. For a lead these are its frames: keep them to about a hundred."""
        low, high = settle(self.low, p), settle(self.high, p)
        if stops := settle(self.stops, p):
            return [stop for stop in stops if low <= stop <= high] or [low]
        return [round(low + i * self.step, 10) for i in range(int((high - low) / self.step + 1e-9) + 1)]

    def whole(self, p: Settings) -> bool:
        return all(isinstance(stop, int) for stop in settle(self.stops, p) or [self.step])

    def initial(self, p: Settings) -> float:
        return self.read(settle(self.default, p), p)

    def read(self, raw: Any, p: Settings) -> float:
        return read_number(raw, settle(self.low, p), settle(self.high, p), whole=self.whole(p))

    def write(self, value: float) -> str:
        return write_number(value)

    def nearest(self, text: str, p: Settings) -> float:
        return self.read(read_number(text, -math.inf, math.inf, whole=False), p)


@dataclass(frozen=True, eq=False)
class Seed(Number):
    """A "new sample" button beside the number that it stands for."""

    name: str = "seed"
    default: Any = 0
    high: Depends[float] = 2**32 - 1


@dataclass(frozen=True, eq=False)
class Choice(Control):
    """One of some ids, labelled by the texts `control.NAME.options.ID`. By default, the first."""

    options: Depends[Sequence[str]] = ()
    _: KW_ONLY
    place: Place = "sidebar"
    label: Callable[[Settings, str], str] | None = None
    """Labels that come from data, such as column names."""

    def initial(self, p: Settings) -> str | None:
        options, default = settle(self.options, p), settle(self.default, p)
        return default if default in options else next(iter(options), None)

    def read(self, raw: Any, p: Settings) -> str:
        if str(raw) not in (options := settle(self.options, p)):
            raise Refusal("not_an_option", options=", ".join(options[:30]))
        return str(raw)


@dataclass(frozen=True, eq=False)
class Toggle(Control):
    """On or off, written 1 or 0."""

    default: Any = False
    _: KW_ONLY
    place: Place = "sidebar"

    def read(self, raw: Any, p: Settings) -> bool:
        if raw not in ("0", "1", False, True):
            raise Refusal("not_an_option", options="0, 1")
        return raw in ("1", True)

    def write(self, value: bool) -> str:
        return str(int(value))


@dataclass(frozen=True, eq=False)
class Text(Control):
    """A line of the user's own words, such as a search."""

    default: Any = ""
    longest: int = 200

    def read(self, raw: Any, p: Settings) -> str:
        if len(str(raw)) > self.longest:
            raise Refusal("too_long", limit=self.longest)
        return str(raw)


@dataclass(frozen=True, eq=False)
class Pin(Control):
    """A button that keeps the present settings. `p.pin` is those `Settings`, or None."""

    name: str = "pin"

    def read(self, raw: Any, p: Settings) -> str | None:
        return str(raw) or None


@dataclass(frozen=True, eq=False)
class Upload(Control):
    """The visitor's own `ui.files.table.Table`, or None while there is none or `when` is false.

    It never enters a link. Controls of one name share one table across labs.
    """

    _: KW_ONLY
    place: Place = "sidebar"
    selects: tuple[tuple[str, str], ...] = ()
    """The settings that put a newly given table to use, such as `(("dataset", "own"),)`."""
    columns: tuple[str, ...] = ()
    """The `Choice` controls that pick its columns (ids "1", "2", …), which `--x` and `--y` set."""

    def read(self, raw: Any, p: Settings) -> None:
        raise Refusal("not_in_links")
