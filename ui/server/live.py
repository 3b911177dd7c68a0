"""The live channel: the stage's requests over a websocket, with no Streamlit rerun."""

import asyncio
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from ui.course import Course
from ui.services import reply as reply_to
from ui.stage.requests import well_formed
from ui.visitor import Visitor, find_visitor

LARGEST_MESSAGE = 512 * 1024
"""Room for the largest tour file."""
MOST_PER_SECOND = 120
MOST_IN_FLIGHT = 3
"""Two values of a drag, and one request for frames or refinement."""
BUSY_REQUESTS = 2
"""With this many requests under way, frames are put off: they only save work that may never be asked for."""

_POLICY_VIOLATION = 1008


class LiveChannel:
    def __init__(self, course: Course) -> None:
        # By default a reply that is ready would wait 5 ms for each thread that is computing a scene.
        sys.setswitchinterval(0.001)
        self._course = course
        self._workers = ThreadPoolExecutor(8, thread_name_prefix="scene")
        self._under_way = 0

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        turns = asyncio.Semaphore(MOST_IN_FLIGHT)
        allowed_at = 0.0
        async with asyncio.TaskGroup() as replies:
            while (message := await socket.receive())["type"] == "websocket.receive":
                request = _read(message.get("text"))
                if request is None or (visitor := find_visitor(request["token"])) is None:
                    await socket.close(_POLICY_VIOLATION)
                    return
                # A second's worth of requests may come in a burst; beyond that they wait.
                now = time.monotonic()
                allowed_at = max(allowed_at, now - 1) + 1 / MOST_PER_SECOND
                if allowed_at > now:
                    await asyncio.sleep(allowed_at - now)
                await turns.acquire()
                replies.create_task(self._reply(socket, request, visitor)).add_done_callback(
                    lambda _: turns.release()
                )
                # An idle socket must not keep a visitor's data alive.
                del visitor

    async def _reply(self, socket: WebSocket, request: dict[str, Any], visitor: Visitor) -> None:
        if "frames" in request and self._under_way >= BUSY_REQUESTS:
            reply = {"frames": [], "next": request["frames"]}
        else:
            self._under_way += 1
            try:
                reply = await asyncio.wrap_future(
                    self._workers.submit(reply_to, self._course, request, visitor)
                )
            finally:
                self._under_way -= 1
        with suppress(WebSocketDisconnect, RuntimeError):  # the visitor left while we computed
            await socket.send_text(orjson.dumps({"id": request["id"], **reply}).decode())


def _read(text: str | None) -> dict[str, Any] | None:
    if text is None or len(text) > LARGEST_MESSAGE:
        return None
    try:
        request = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    named = (
        well_formed(request) and isinstance(request.get("token"), str) and isinstance(request.get("id"), int)
    )
    return request if named else None
