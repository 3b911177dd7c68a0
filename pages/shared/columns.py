"""The controls that pick columns of a visitor's table. A column's id is its place in the table, from 1."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.ui.lab.untyped import Choice, Settings
from occamlab.ui.tables.table import Column, Table


def column_choice(
    name: str,
    upload: str,
    *,
    among: Callable[[Table], Sequence[str]],
    default: Callable[[Table], str],
    **options: Any,
) -> Any:
    """A choice among the columns named by `among`, of the table in the `Upload` control called `upload`.

    It is None, and not offered, while there is no table or no such column. Where `default` refuses the
    table, the first option is taken, and the scene is left to say what the table lacks.
    """

    def ids(p: Settings) -> list[str]:
        table = getattr(p, upload)
        return [] if table is None else _ids(table, among(table))

    def initial(p: Settings) -> str | None:
        with suppress(Refusal):
            if ids(p):
                return _ids(table := getattr(p, upload), [default(table)])[0]
        return None

    return Choice(
        name,
        initial,
        ids,
        label=lambda p, option: column_at(getattr(p, upload), option).name,
        when=lambda p: bool(ids(p)),
        **options,
    )


def column_at(table: Table, option: str) -> Column:
    """The column that the value of a `column_choice` stands for."""
    return table.columns[int(option) - 1]


def _ids(table: Table, names: Sequence[str]) -> list[str]:
    wanted = set(names)
    return [str(place) for place, column in enumerate(table.columns, 1) if column.name in wanted]
