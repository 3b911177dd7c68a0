"""Takes a file from a visitor, and leaves no copy of it on disk or with Streamlit."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit.runtime.scriptrunner import get_script_run_ctx

from occamlab.ui.hosts.streamlit.widgets import literal, say
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables import limits

# Starlette would write an upload over 1 MB to a temporary file. Streamlit stops one just past the limit.
MultiPartParser.spool_max_size = 2 * limits.LIMITS["megabytes"] * limits.MEGABYTE


def file_button(key: str, t: Texts, take: Callable[[str, bytes], None]) -> None:
    """A button and drop zone that hands `take` a file's name and content, and is then empty again."""
    taken = st.session_state.get(f"{key}.taken", 0)

    def arrived() -> None:
        if (file := st.session_state[f"{key}.{taken}"]) is None:
            return
        st.session_state[f"{key}.taken"] = taken + 1
        context: Any = get_script_run_ctx()
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
        take(file.name, file.getvalue())

    # The widget's own words are English, so sidebar.css shows its label and this sentence instead.
    with st.container(key=f"file-button-{key}", gap=None):
        st.file_uploader(literal(t("own.upload")), key=f"{key}.{taken}", on_change=arrived)
        sentence = t("own.not_received", limit=limits.LIMITS["megabytes"])
        say(sentence, problem=True)
