"""A page's HTML. It brings its first scene, so the chart waits for neither Streamlit nor a socket."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from threading import Thread

from starlette.requests import Request
from starlette.responses import HTMLResponse
from streamlit.file_util import get_static_dir

from occamlab.ui.engine.export.bundle import imported_by, version
from occamlab.ui.engine.export.plotly_bundle import NAME
from occamlab.ui.engine.frame import frame
from occamlab.ui.engine.navigation import open_link
from occamlab.ui.engine.requests import whole_scene
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.hosts.streamlit.assets import compressed
from occamlab.ui.hosts.streamlit.workers import Workers
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import render
from occamlab.ui.lab.queries import HOME, write_link


@cache
def _streamlit_script() -> str:
    html = (Path(get_static_dir()) / "index.html").read_text(encoding="utf-8")
    [script] = re.findall(r'<script type="module"[^>]* src="([^"]+)"', html)
    return str(script)


class Pages:
    def __init__(self, course: Course, workers: Workers) -> None:
        self._course, self._workers = course, workers

    async def serve(self, request: Request) -> HTMLResponse:
        lang = "zh" if request.headers.get("accept-language", "").lower().startswith("zh") else "en"
        link = write_link(request.path_params["page"] or HOME, {"lang": lang, **request.query_params})
        html = await self._workers.run(lambda: lambda: self._html(link))
        return HTMLResponse(html, headers={"Cache-Control": "no-cache", "Vary": "Accept-Language"})

    def _html(self, link: str) -> str:
        state = open_link(self._course, link)
        parts = whole_scene(self._course, state, Visitor())
        return render(
            "server",
            t=state.texts,
            title=frame(self._course, state.lab.id, state.settings.lang)["title"],
            alone=state.settings.present or state.settings.bare,
            assets=f"./_occam/{version()}/",
            modules=imported_by("hosts/streamlit.js"),
            start={"link": link, "parts": parts, "streamlit": _streamlit_script()},
        )


@asynccontextmanager
async def preparing(app: object) -> AsyncIterator[None]:
    Thread(target=compressed, args=(NAME,), daemon=True).start()
    yield
