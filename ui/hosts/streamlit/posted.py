"""The stage's requests over plain HTTP, for networks that let no websocket through."""

import asyncio

from starlette.requests import Request
from starlette.responses import Response

from occamlab.ui.hosts.streamlit.dispatch import Dispatcher, Seat
from occamlab.ui.hosts.streamlit.messages import LARGEST_WITH_FILES, read_body, read_request
from occamlab.ui.lab.markup import to_json

KEPT_SECONDS = 120
"""No socket tells when these visitors leave, so their files go after this silence. The browser has them."""


class PostedRequests:
    def __init__(self, dispatcher: Dispatcher) -> None:
        self._dispatcher = dispatcher
        self._seats: dict[str, tuple[Seat, asyncio.TimerHandle]] = {}

    async def serve(self, http: Request) -> Response:
        """A GET only shows that the server is there."""
        if http.method != "POST":
            return Response(status_code=204)
        if (body := await read_body(http, LARGEST_WITH_FILES)) is None:
            return Response(status_code=413)
        request = read_request(body)
        if request is None or not isinstance(token := request.get("token"), str):
            return Response(status_code=400)
        seat, leaving = self._seats.pop(token, None) or (Seat(), None)
        if leaving:
            leaving.cancel()
        self._seats[token] = seat, asyncio.get_running_loop().call_later(KEPT_SECONDS, self._leave, token)
        return Response(to_json(await self._dispatcher.answer(seat, request)), media_type="application/json")

    def _leave(self, token: str) -> None:
        self._dispatcher.leave(self._seats.pop(token)[0])
