"""A truth table as a row of small squares, one for each input."""

from collections.abc import Callable

from occamlab.core.hypotheses.concepts import Row, TruthTable
from occamlab.ui.lab.scene import Cell
from occamlab.ui.lab.text import Texts

MOST_SQUARES = 27


def tile(table: TruthTable, row_text: Callable[[Row], str], t: Texts, text: str = "") -> Cell:
    """Its label says in words what the squares show."""
    answers = [table.mask >> i & 1 for i in range(min(table.inputs.size, MOST_SQUARES))]
    accepted = [row_text(table.inputs[i]) for i, yes in enumerate(answers) if yes]
    return Cell(
        text,
        swatches=["positive" if yes else "negative/0.3" for yes in answers],
        label=t("tile.yes", inputs="; ".join(accepted)) if accepted else t("tile.never"),
    )
