"""The stage's requests over plain HTTP, for networks that let no websocket through."""

import asyncio
from functools import partial

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import Response

from occamlab.ui.engine.requests import named_files
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.hosts.streamlit.messages import LARGEST_WITH_FILES, numbered_reply, read_request
from occamlab.ui.hosts.streamlit.workers import Workers
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import to_json

KEPT_SECONDS = 120
"""No socket tells when these visitors leave, so their files go after this silence. The browser has them."""
MOST_VISITORS = 200


class PostedRequests:
    def __init__(self, course: Course, workers: Workers) -> None:
        self._course, self._workers = course, workers
        self._visitors: TTLCache[str, Visitor] = TTLCache(MOST_VISITORS, KEPT_SECONDS)

    async def serve(self, http: Request) -> Response:
        """A GET only shows that the server is there."""
        if http.method != "POST":
            return Response(status_code=204)
        body = bytearray()
        async for chunk in http.stream():
            body += chunk
            if len(body) > LARGEST_WITH_FILES:
                return Response(status_code=413)
        request = read_request(bytes(body))
        if request is None or not isinstance(token := request.get("token"), str):
            return Response(status_code=400)
        visitor = self._visitors.get(token) or Visitor()
        if named_files(request):
            self._visitors[token] = visitor
            asyncio.get_running_loop().call_later(KEPT_SECONDS + 1, self._visitors.expire)
        answered = await self._workers.run(lambda: partial(numbered_reply, self._course, request, visitor))
        return Response(to_json(answered), media_type="application/json")
