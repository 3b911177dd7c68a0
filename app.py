"""Occam Lab as a Streamlit app: `streamlit run app.py`."""

import os

# Before NumPy loads. The matrices are small, so BLAS threads would only fight ours for the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import streamlit as st
from starlette.middleware import Middleware

from occamlab.pages import COURSE
from occamlab.ui.hosts.streamlit.guard import OwnOriginOnly
from occamlab.ui.hosts.streamlit.page import show_page
from occamlab.ui.hosts.streamlit.routes import routes
from occamlab.ui.hosts.streamlit.startup import preparing


def main() -> None:
    show_page(COURSE)


app = st.App(main, routes=routes(COURSE), middleware=[Middleware(OwnOriginOnly)], lifespan=preparing)
