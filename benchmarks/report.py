"""What a suite finds: tables and targets, written as Markdown."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

Cell: TypeAlias = str | int | float | None


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]

    def markdown(self, most_rows: int | None = None) -> str:
        shown = self.rows[:most_rows]
        lines = [self.columns, ["---"] * len(self.columns), *([_text(c) for c in row] for row in shown)]
        table = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        rest = f"\nThe first {len(shown)} of {len(self.rows)} rows.\n" if len(shown) < len(self.rows) else ""
        return f"### {self.title}\n\n{table}\n{rest}"


@dataclass(frozen=True)
class Target:
    what: str
    wanted: str
    measured: str
    met: bool


Findings: TypeAlias = Iterator[Table | Target]
"""A suite yields each as it has it, so that a later failure loses none."""


def slowest_first(rows: Iterable[Sequence[Cell]], column: int) -> list[Sequence[Cell]]:
    return sorted(rows, key=lambda row: -float(row[column] or 0))


def targets_table(targets: Iterable[Target]) -> Table:
    rows = [(t.what, t.wanted, t.measured, "met" if t.met else "**missed**") for t in targets]
    return Table("Targets", ("What", "Target", "Measured", "Result"), rows)


def figure(value: float) -> str:
    """Three digits, or every digit before the point."""
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def _text(cell: Cell) -> str:
    if cell is None:
        return "–"
    return " ".join(cell.split()).replace("|", r"\|") if isinstance(cell, str) else figure(cell)
