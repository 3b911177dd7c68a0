"""Table editors for the controls that hold rows."""

from ui.array_controls import Grid, Points, Words
from ui.link import State
from ui.shell.session import Session


def table_editor(control: Grid | Points | Words, state: State, session: Session) -> None:
    """Apply with `session.change({control.name: text})`, which returns messages for what it refuses."""
