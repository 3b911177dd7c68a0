"""Controls named by a string, for the labs that do not yet declare a `Settings` class."""

from typing import TYPE_CHECKING, Any

from occamlab.ui.lab import array_controls, controls, settings, views

if TYPE_CHECKING:
    Settings = Any
else:
    Settings = settings.Settings


class _Stepped(controls.Number):
    def read(self, raw: Any, p: Any) -> float:
        whole = all(isinstance(stop, int) for stop in controls.settle(self.stops, p) or [self.step])
        return controls.read_number(
            raw, controls.settle(self.low, p), controls.settle(self.high, p), whole=whole
        )


def _named(kind: Any, usual: str = "") -> Any:
    return lambda name=usual, *args, **options: kind(*args, name=name, **options)


def Number(name: str, *args: Any, **options: Any) -> Any:
    made = controls.Number(*args, **options)
    if callable(made.stops):
        return _Stepped(*args, name=name, **options)
    whole = all(isinstance(stop, int) for stop in made.stops or [made.step])
    return (controls.Integer if whole else controls.Number)(*args, name=name, **options)


def Upload(name: str, **options: Any) -> Any:
    from importlib import import_module

    return import_module("occamlab.ui.tables.upload").Upload(name=name, **options)


Seed, Pin, Points = (
    _named(controls.Seed, "seed"),
    _named(controls.Pin, "pin"),
    _named(array_controls.Points, "points"),
)
Choice, Toggle, Text = _named(controls.Choice), _named(controls.Toggle), _named(controls.Text)
Grid, Words = _named(array_controls.Grid), _named(array_controls.Words)


def View(*, controls: Any, **options: Any) -> Any:
    return views.View(settings=type("Untyped", (Settings,), {c.name: c for c in controls}), **options)
