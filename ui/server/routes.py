"""Where our routes are. Streamlit does not put them under `server.baseUrlPath`, so we do."""

import streamlit as st
from starlette.routing import BaseRoute, Route, WebSocketRoute

from ui.course import HOME, Course
from ui.server.assets import serve_asset, version
from ui.server.first_load import PageShell
from ui.server.live import LiveChannel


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
        Route(f"{site_root()}_occam/{{version}}/{{name}}", serve_asset),
    ]
