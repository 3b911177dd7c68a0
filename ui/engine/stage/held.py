"""A scene whose marks do not offer to change the controls that the link hides."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from occamlab.ui.engine.link import State
from occamlab.ui.engine.stage.inputs import box_text, editable
from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Cell, Changes, Chips, Drag, Figure, Handle, Scene, Stack, Table

Offer = TypeVar("Offer", str, str | Drag, Changes)


def holding_hidden(scene: Scene, state: State) -> Scene:
    if not state.settings.hide:
        return scene
    buttons = [button for button in scene.buttons if button.go or _offered(button.set, state)]
    return replace(scene, panels=[_panel(panel, state) for panel in scene.panels], buttons=buttons)


def _offered(offer: Offer | None, state: State) -> Offer | None:
    """The target, drag or changes, unless any part of it writes a hidden control."""
    if not offer:
        return None
    targets = [offer] if isinstance(offer, str) else [offer.target] if isinstance(offer, Drag) else offer
    hidden = state.settings.hide.split(",")
    return None if any(target.partition(".")[0] in hidden for target in targets) else offer


def _panel(panel: Any, state: State) -> Any:
    def cells(row: Sequence[Any]) -> list[Any]:
        return [_cell(cell, state) if isinstance(cell, Cell) else cell for cell in row]

    match panel:
        case Stack():
            return replace(panel, panels=[_panel(part, state) for part in panel.panels])
        case Figure():
            return _figure(panel, state)
        case Table():
            return replace(panel, header=cells(panel.header), rows=[cells(row) for row in panel.rows])
        case Chips():
            return replace(panel, cells=cells(panel.cells))
    return panel


def _figure(figure: Figure, state: State) -> Figure:
    """A rule that cannot move is a plain line."""
    traces, handles = list(figure.traces), []
    for handle in figure.handles:
        held = _handle(handle, state)
        if handle.shape != "rule" or held.drag_x or held.drag_y:
            handles.append(held)
        elif handle.drag_x:
            traces.append(charts.vertical(handle.x, handle.role, dash="solid"))
        else:
            traces.append(charts.horizontal(handle.y, handle.role, dash="solid"))
    return replace(figure, traces=traces, handles=handles, click=_offered(figure.click, state))


def _handle(handle: Handle, state: State) -> Handle:
    offers = ("drag", "drag_x", "drag_y", "set", "remove")
    kept: dict[str, Any] = {name: _offered(getattr(handle, name), state) for name in offers}
    return replace(handle, **kept)


def _cell(cell: Cell, state: State) -> Cell:
    if cell.edit and not _offered(cell.edit, state):
        # Its label invites an edit.
        cell = replace(cell, edit=None, label="", text=box_text(editable(cell.edit, state).value))
    return replace(cell, set=_offered(cell.set, state))
