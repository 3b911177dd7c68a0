"""Frees the sessions, and so the tables, of visitors who have left.

Streamlit drops an expired session only when it next looks at its sessions, which on a quiet server is never.
It leaves the shutdown to the garbage collector, and its main loop keeps hold of the last session it served.
"""

import gc
import time
from functools import cache
from threading import Thread
from typing import Any

import streamlit as st
from streamlit.runtime import get_instance
from streamlit.runtime.state import SessionState


@cache
def watch_departures() -> None:
    seconds = max(st.get_option("server.disconnectedSessionTTL") / 4, 0.25)
    Thread(target=_watch, args=(get_instance(), seconds), name="departures", daemon=True).start()


def _watch(runtime: Any, seconds: float) -> None:
    known: dict[str, Any] = {}
    missed: set[str] = set()
    while True:
        with runtime._session_mgr._storage_lock:
            present = {info.session.id: info.session for info in runtime._session_mgr.list_sessions()}
        # Missed twice, because a session that is reconnecting is in neither list for a moment.
        if gone := missed - present.keys():
            _free(runtime, [known.pop(session_id) for session_id in gone])
            gc.collect()
        missed = known.keys() - present.keys()
        known |= present
        time.sleep(seconds)


def _free(runtime: Any, sessions: list[Any]) -> None:
    for session in sessions:
        session.shutdown()
        session._session_state = SessionState()  # `clear` would keep the callbacks of widgets
        session._fragment_storage.clear()
    runtime.media_file_mgr.remove_orphaned_files()  # a download outlives the pass that the shutdown makes
