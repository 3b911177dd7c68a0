"""Where our routes are. Streamlit does not put them under `server.baseUrlPath`, so we do."""

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from occamlab.ui.engine.export.bundle import version
from occamlab.ui.hosts.streamlit.assets import serve_asset
from occamlab.ui.hosts.streamlit.first_load import PageShell
from occamlab.ui.hosts.streamlit.live import LiveChannel
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import HOME


def site_root() -> str:
    """The path of the home page, with a slash at both ends."""
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"


def assets_path() -> str:
    return f"{site_root()}_occam/{version()}/"


def live_path() -> str:
    return f"{site_root()}_occam/live"


def routes(course: Course) -> list[BaseRoute]:
    shell = PageShell(assets_path())
    return [
        *(Route(site_root() + ("" if page == HOME else page), shell.serve) for page in course.pages),
        WebSocketRoute(live_path(), LiveChannel(course).serve),
        Route(f"{site_root()}_occam/{{version}}/{{name:path}}", serve_asset),
    ]
