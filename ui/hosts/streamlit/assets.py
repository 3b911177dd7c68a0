"""The stage's files and Plotly, served from an address that changes when they do, so browsers keep them."""

import gzip
from functools import cache
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response

from occamlab.ui.engine.export.bundle import stage_file

_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".woff": "font/woff",
}


@cache
def compressed(name: str) -> bytes:
    return gzip.compress(stage_file(name) or b"", compresslevel=3)


def serve_asset(request: Request) -> Response:
    name = request.path_params["name"]
    if (content := stage_file(name)) is None:
        return Response(status_code=404)
    headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
    media_type = _TYPES[Path(name).suffix]
    if "gzip" in request.headers.get("accept-encoding", ""):
        return Response(
            compressed(name), headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type
        )
    return Response(content, headers=headers, media_type=media_type)
