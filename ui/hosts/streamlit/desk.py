"""A visitor's table for one `Upload` control: taking it into use, turning it down and forgetting it."""

from dataclasses import dataclass

import streamlit as st

from occamlab.core.errors import Refusal
from occamlab.ui.engine.compute import scene_of
from occamlab.ui.engine.link import State, change_state
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.tables.draft import Draft, refusal_alone
from occamlab.ui.tables.table import Table
from occamlab.ui.tables.upload import Upload


@dataclass
class Desk:
    kept: Draft | None = None
    """Where the visitor's table came from."""
    refused: tuple[Draft, Refusal] | None = None
    """A later file that was not taken, and why."""
    viewed: Draft | None = None
    """What the dialog shows, so that its reruns do not read it again."""


def desk_of(control: Upload) -> Desk:
    desk: Desk = st.session_state.setdefault(f"desk.{control.name}", Desk())
    return desk


def take(draft: Draft, control: Upload, session: Session, *, edit: bool = False) -> Refusal | None:
    """Put the draft's table to use, or return why not and leave everything as it was."""
    if isinstance(table := draft.outcome, Refusal):
        return table
    visitor, before = session.visitor, session.state()
    earlier = visitor.tables.get(control.name)
    visitor.keep(control.name, table)
    resets = _resets_after_edit(control, earlier, table) if edit and earlier else control.resets
    state = change_state(session.state(), dict.fromkeys(resets) | dict(control.selects))
    if refusal := _unsuited(state, session):
        visitor.keep(control.name, earlier)
        session.keep(before)
        return refusal
    session.show(state)
    st.session_state[f"desk.{control.name}"] = Desk(kept=draft)
    return None


def forget(control: Upload, session: Session) -> None:
    if getattr(session.state().settings, control.name) is not None:
        session.change(dict.fromkeys([*control.resets, *dict(control.selects)]))
    session.visitor.keep(control.name, None)
    st.session_state[f"desk.{control.name}"] = Desk()


def _resets_after_edit(control: Upload, earlier: Table, table: Table) -> tuple[str, ...]:
    """The choice of columns outlives an edit that keeps their names. Settings that count rows do not."""
    same_columns = [column.name for column in earlier.columns] == [column.name for column in table.columns]
    return tuple(name for name in control.resets if not (same_columns and name in control.columns))


def _unsuited(state: State, session: Session) -> Refusal | None:
    """What the table lacks for this lab, such as a second column of numbers."""
    try:
        with session.visitor.computing(state) as safe:
            scene_of(safe)
    except Refusal as refusal:
        return refusal_alone(refusal) if refusal.code.startswith("file_") else None
    except Exception:  # a fault of the lab's, which the stage will meet, log and word
        return None
    return None
