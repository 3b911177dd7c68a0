"""Occam Lab as a Streamlit app: `streamlit run app.py`."""

import streamlit as st
from starlette.middleware import Middleware

from pages import COURSE
from ui.server.first_load import preparing
from ui.server.guard import OwnOriginOnly
from ui.server.routes import routes
from ui.shell.page import show_page


def main() -> None:
    show_page(COURSE)


app = st.App(main, routes=routes(COURSE), middleware=[Middleware(OwnOriginOnly)], lifespan=preparing)
