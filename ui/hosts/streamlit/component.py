"""The stage as a Streamlit component. Its fragment takes commits and, without the websocket, requests."""

from collections.abc import Callable
from functools import cache
from typing import Any

import streamlit as st

from occamlab.ui.engine.link import State
from occamlab.ui.engine.requests import open_link, well_formed, whole_scene
from occamlab.ui.engine.services import reply
from occamlab.ui.hosts.streamlit.routes import assets_path, live_path, site_root
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.hosts.streamlit.sidebar import sidebar_signature
from occamlab.ui.lab.markup import to_json
from occamlab.ui.lab.queries import split_link

_KEY = "stage"

# Streamlit sends this code again with every update, so it only loads the rest.
_LOADER = """
export default async (component) => {
  const update = JSON.parse(component.data.json);
  const { host } = await import(new URL(`${update.assets}hosts/streamlit.js`, location.href));
  await host(component, update);
};
"""


@cache
def _component() -> Callable[..., Any]:
    return st.components.v2.component("occam_stage", js=_LOADER, isolate_styles=False)


def _sent(event: str) -> Any:
    return st.session_state.get(_KEY, {}).get(event)


def take_commit(session: Session) -> None:
    """The stage has settled on a link. One for another page is stale, and the stage will repeat it."""
    match _sent("commit"):
        case {"id": int(number), "link": str(link)} if split_link(link)[0] == session.page:
            state = open_link(session.course, link, session.visitor)
            session.show(state)
            session.acknowledged, session.committed = number, state.link


def stage(session: Session, state: State) -> None:
    def signature_of(shown: State) -> Any:
        with session.visitor.computing(shown):
            return sidebar_signature(shown)

    signature = signature_of(state)
    first = [state]

    @st.fragment
    def fragment() -> None:
        current = first.pop() if (whole_run := bool(first)) else session.state()
        if signature_of(current) != signature:
            st.rerun()
        update = {
            "link": current.link,
            "acknowledged": session.acknowledged,
            "token": session.visitor.token,
            "revision": session.visitor.revision,
            "root": site_root(),
            "assets": assets_path(),
            "live": live_path(),
        }
        if whole_run and current.link != session.committed:
            update["scene"] = whole_scene(session.course, current, session.visitor)
        if well_formed(request := _sent("request")):
            update["reply"] = {"id": request.get("id"), **reply(session.course, request, session.visitor)}
        _component()(
            key=_KEY,
            # Anything more nested than one string makes Streamlit import pandas and pyarrow.
            data={"json": to_json(update)},
            on_commit_change=lambda: take_commit(session),
            on_request_change=lambda: None,
        )

    fragment()
