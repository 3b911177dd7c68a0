"""Why can the test set be used only once?"""

from collections.abc import Mapping
from typing import Any

from occamlab.pages.workflow import cheat, steps
from occamlab.ui.lab.views import Exercise, Lab, Question


def _nearest_rate(readouts: Mapping[str, Any]) -> str:
    rates = {"zero": 0, "fifth": 0.2, "half": 0.5}
    return min(rates, key=lambda option: abs(rates[option] - readouts["expected_reported"]))


LAB = Lab(
    id="workflow",
    views=[steps.VIEW, cheat.VIEW],
    presets={
        "opened": "step=4&opened=1",
        "lucky_validation": "n=20&step=4&opened=1&seed=4",
        "peeking": "step=4&opened=1&max_degree=3&looks=5",
        "plenty": "n=1000&step=4&opened=1",
        "one_look": "view=cheat&candidates=1",
        "leaderboard": "view=cheat&candidates=1000&test_rows=100&error=0.2",
        "big_test": "view=cheat&test_rows=2000",
        "honest": "view=cheat&choose_on=validation",
    },
    questions=[
        Question(
            id="guessers",
            link="view=cheat",
            panel=1,
            tiles=("expected_reported",),
            cover=("expected_reported",),
            options=("half", "fifth", "zero"),
            answer=_nearest_rate,
        ),
        Question(
            id="validation",
            link="view=cheat&choose_on=validation",
            panel=1,
            tiles=("expected_reported",),
            cover=("expected_reported",),
            options=("half", "fifth", "zero"),
            answer=_nearest_rate,
        ),
        Exercise(
            id="one_row",
            draw=lambda rng: (
                f"view=cheat&test_rows=1&candidates={rng.integers(2, 5)}&error={rng.integers(3, 6) / 10}"
            ),
            readout="expected_reported",
            tolerance=0.001,
            panel=2,
            cover=("expected_reported",),
        ),
    ],
)
