"""A scene's data as CSV."""

import html
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Any, TypeAlias

import numpy as np

from occamlab.core.errors import Refusal
from occamlab.ui.engine.compute import final_scene
from occamlab.ui.engine.link import State
from occamlab.ui.engine.stage.inputs import editable
from occamlab.ui.lab.scene import Cell, Chips, Figure, Panel, Stack, Table, Trace
from occamlab.ui.tables.writer import csv_bytes, csv_of_rows

Row: TypeAlias = Sequence[Any]


def scene_csv(state: State) -> bytes:
    """The lab's own columns, or else a block for each figure and table, with a blank row between."""
    scene, _ = final_scene(state)
    if scene.data:
        return csv_bytes(scene.data())
    if not (rows := [row for panel in scene.panels for row in _rows(panel, state)]):
        raise Refusal("nothing_to_save")
    return csv_of_rows(rows[:-1])


def _rows(panel: Panel, state: State) -> Iterator[Row]:
    if isinstance(panel, Stack):
        for part in panel.panels:
            yield from _rows(part, state)
    elif isinstance(panel, Figure):
        yield panel.title, panel.x.title or "x", panel.y.title or "y"
        for number, trace in enumerate(panel.traces, 1):
            name = trace.get("name") or state.texts("share.series", number=number)
            yield from ((name, *point) for point in _points(trace))
        yield from ((h.text or h.label, h.x, h.y) for h in panel.handles if h.shape != "point")
        yield ()
    elif isinstance(panel, Table):
        yield (panel.title,)
        yield from _grid([panel.header, *panel.rows] if panel.header else panel.rows, state)
        yield ()
    elif isinstance(panel, Chips):
        yield (panel.title,)
        yield from ((_cell(cell, state),) for cell in panel.cells)
        yield ()


def _points(trace: Trace) -> Iterator[Row]:
    """A coordinate at infinity means "to the edge", and is left blank."""
    if "z" in trace:
        places = product(trace["y"], trace["x"])
        yield from ((x, y, z) for (y, x), z in zip(places, trace["z"].ravel(), strict=True))
        return
    x, y = np.broadcast_arrays(trace["x"], trace["y"])
    texts = [html.unescape(text.replace("<br>", "\n")) for text in trace.get("text", ())]
    for index in np.flatnonzero(~np.isnan(x) & ~np.isnan(y)):
        coordinates = (value if np.isfinite(value) else None for value in (x[index], y[index]))
        yield *coordinates, *texts[index : index + 1]


def _cell(cell: Cell | str, state: State) -> Any:
    if isinstance(cell, str):
        return cell
    return editable(cell.edit, state).value if cell.edit else cell.text or cell.label or cell.note


def _grid(rows: Sequence[Sequence[Cell | str]], state: State) -> Iterator[Row]:
    """A cell that spans several leaves the others blank, so that the columns stay in line."""
    covered: set[tuple[int, int]] = set()
    for down, cells in enumerate(rows):
        row: list[Any] = []
        for cell in cells:
            while (down, len(row)) in covered:
                row.append(None)
            if isinstance(cell, Cell):
                covered |= set(
                    product(range(down, down + cell.rows), range(len(row), len(row) + cell.columns))
                )
            row.append(_cell(cell, state))
        yield row
