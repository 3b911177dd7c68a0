"""Frees the sessions, and so the tables, of visitors who have left.

Streamlit drops an expired session only when it next looks at its sessions, which on a quiet server is
never. A dropped one is a cycle of references, and waits in turn for a full collection.
"""

import gc
import time
from functools import cache
from threading import Thread
from typing import Any

import streamlit as st
from streamlit.runtime import get_instance


@cache
def watch_departures() -> None:
    seconds = max(st.get_option("server.disconnectedSessionTTL") / 4, 0.25)
    manager = get_instance()._session_mgr
    Thread(target=_sweep, args=(manager, seconds), name="departures", daemon=True).start()


def _sweep(manager: Any, seconds: float) -> None:
    known: set[str] = set()
    while True:
        with manager._storage_lock:
            present = {info.session.id for info in manager.list_sessions()}
        if known - present:
            gc.collect()
            gc.collect()  # what a session's shutdown, run by the first, let go of
        known = present
        time.sleep(seconds)
