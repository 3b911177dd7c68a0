"""The sidebar's widgets for a visitor's own table."""

from ui.controls import Upload
from ui.link import State
from ui.shell.session import Session


def own_data(control: Upload, state: State, session: Session) -> None:
    """Call `session.visitor.keep(control.name, table)`, then `session.change(dict(control.selects))`."""
