"""A page's HTML. It brings its first scene, so the chart waits for neither Streamlit nor a socket."""

import re
from functools import cache
from pathlib import Path

import orjson
from starlette.requests import Request
from starlette.responses import HTMLResponse
from streamlit.file_util import get_static_dir

from occamlab.ui.engine.export.bundle import imported_by, version
from occamlab.ui.engine.frame import frame
from occamlab.ui.engine.templates import render
from occamlab.ui.hosts.streamlit.dispatch import Dispatcher, Seat
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import HOME, write_link
from occamlab.ui.lab.text import texts


@cache
def _streamlit_script() -> str:
    html = (Path(get_static_dir()) / "index.html").read_text(encoding="utf-8")
    [script] = re.findall(r'<script type="module"[^>]* src="([^"]+)"', html)
    return str(script)


class Pages:
    def __init__(self, course: Course, dispatcher: Dispatcher) -> None:
        self._course, self._dispatcher, self._seat = course, dispatcher, Seat()

    async def serve(self, request: Request) -> HTMLResponse:
        lang = "zh" if request.headers.get("accept-language", "").lower().startswith("zh") else "en"
        link = write_link(request.path_params["page"] or HOME, {"lang": lang, **request.query_params})
        html = self._html(link, (await self._dispatcher.answer(self._seat, {"base": link}))["patch"])
        return HTMLResponse(html, headers={"Cache-Control": "no-cache", "Vary": "Accept-Language"})

    def _html(self, link: str, parts: dict[str, str]) -> str:
        meta = orjson.loads(parts["meta"])
        return render(
            "server",
            t=texts(meta["lang"], meta["page"]),
            title=frame(self._course, meta["page"], meta["lang"])["title"],
            alone=meta["present"] or meta["bare"],
            assets=f"./_occam/{version()}/",
            modules=imported_by("hosts/streamlit.js"),
            start={"link": link, "parts": parts, "streamlit": _streamlit_script()},
        )
