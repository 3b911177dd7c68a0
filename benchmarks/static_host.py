"""`python -m benchmarks.static_host FOLDER PORT`: a static host that compresses text."""

import sys

import uvicorn
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

if __name__ == "__main__":
    packed = ("application/octet-stream", "application/zip", "font/*", "image/*")
    app = GZipMiddleware(
        StaticFiles(directory=sys.argv[1], html=True), compresslevel=6, exclude_content_types=packed
    )
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[2]), log_level="error")
