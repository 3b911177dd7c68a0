"""The labs in course order. Each id names a module here, with `_` for `-`, that defines `LAB`."""

from importlib import import_module

from occamlab.ui.lab.course import Course

PARTS = {
    "concepts": (
        "data",
        "paradigms",
        "hypotheses",
        "no-free-lunch",
        "pac",
    ),
    "fitting": (
        "method",
        "losses",
        "fit",
        "risk",
        "norms",
        "bias-variance",
    ),
    "evaluation": (
        "resampling",
        "workflow",
        "confusion",
        "threshold",
        "compare",
    ),
}

COURSE = Course(
    parts=PARTS,
    extras=("home", "glossary"),
    load=lambda lab_id: import_module(f"{__name__}.{lab_id.replace('-', '_')}").LAB,
)
