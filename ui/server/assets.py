"""The stage's files and Plotly, served from an address that changes when they do, so browsers keep them."""

import gzip
import hashlib
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from ui.paths import ASSETS
from ui.server.plotly_bundle import NAME, plotly_bundle

_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}


def style_sheet() -> str:
    """All of the stage's CSS. `stage.css` comes first, so that the others may override it."""
    sheets = sorted((ASSETS / "stage").glob("*.css"), key=lambda file: (file.name != "stage.css", file.name))
    return "\n".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


@cache
def _files() -> dict[str, bytes]:
    own = (file for folder in ("stage", "pictures") for file in (ASSETS / folder).glob("*"))
    files = {file.name: file.read_bytes() for file in own if file.suffix in _TYPES and file.suffix != ".css"}
    return files | {"all.css": style_sheet().encode(), NAME: plotly_bundle()}


@cache
def version() -> str:
    """The same on every replica, because it comes from the content."""
    digest = hashlib.sha256()
    for _, content in sorted(_files().items()):
        digest.update(content)
    return digest.hexdigest()[:12]


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(_files()[name], compresslevel=3)


def serve_asset(request: Request) -> Response:
    name = request.path_params["name"]
    if name not in _files():
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = _TYPES[Path(name).suffix]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(
            compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type
        )
    return Response(_files()[name], headers=headers, media_type=media_type)
