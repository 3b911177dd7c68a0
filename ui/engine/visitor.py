"""What the server holds for one browser tab, and for no one else."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from occamlab.ui.engine.link import State
from occamlab.ui.lab.cache import SHARED, OwnTables, using
from occamlab.ui.tables.upload import Upload

# Only the Streamlit session holds a visitor, so their data goes when Streamlit closes it.
_BY_TOKEN: WeakValueDictionary[str, "Visitor"] = WeakValueDictionary()


class Visitor:
    def __init__(self) -> None:
        self.token = secrets.token_urlsafe(24)
        self.tables = OwnTables({})
        self.revision = 0
        """Counts changes to the tables, which change scenes without changing the link."""
        self.followed: dict[str, str] = {}
        _BY_TOKEN[self.token] = self

    def keep(self, name: str, table: Any | None) -> None:
        """Hold a table for the `Upload` controls of this name. None forgets it."""
        tables = {**self.tables, name: table}
        self.tables = OwnTables({key: value for key, value in tables.items() if value is not None})
        self.revision += 1

    def notice(self, state: State) -> None:
        """Remember the settings that hold the user's data, for the next lab that can use them."""
        p = state.settings
        followers = [c for c in state.view.controls if c.follows and not isinstance(c, Upload)]
        if followers:
            # Defaults too: the next lab's may differ, and edited points belong to this very sample.
            values = {c: getattr(p, c.name) for c in followers if c.follows and c.follows(p)}
            self.followed = {c.name: c.write(value) for c, value in values.items() if value is not None}

    @contextmanager
    def computing(self, state: State) -> Iterator[State]:
        """Work on a state in the cache where it belongs. The shared one holds not even a key to own data."""
        with using(self.tables.cache if state.private else SHARED):
            yield state if state.private else replace(state, tables={})


def find_visitor(token: str) -> Visitor | None:
    return _BY_TOKEN.get(token)
