"""Shortens the wait for the first chart, by doing ahead what would otherwise wait for Streamlit."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from threading import Thread

from starlette.requests import Request
from starlette.responses import HTMLResponse
from streamlit.file_util import get_static_dir

from occamlab.ui.engine.export.plotly_bundle import NAME
from occamlab.ui.hosts.streamlit.assets import compressed
from occamlab.ui.lab.markup import TEMPLATES


class PageShell:
    """Streamlit's own HTML, made to load the stage and Plotly while Streamlit connects and runs."""

    def __init__(self, assets_path: str) -> None:
        html = (Path(get_static_dir()) / "index.html").read_text(encoding="utf-8")
        script = f'<script type="module" src="{assets_path}hosts/streamlit.js"></script>'
        self._html = html.replace("</head>", f"{script}</head>")

    async def serve(self, request: Request) -> HTMLResponse:
        return HTMLResponse(self._html, headers={"Cache-Control": "no-cache"})


def _prepare() -> None:
    compressed(NAME)
    for name in TEMPLATES.list_templates():
        TEMPLATES.get_template(name)


@asynccontextmanager
async def preparing(app: object) -> AsyncIterator[None]:
    Thread(target=_prepare, daemon=True).start()
    yield
