"""The live channel: the stage's requests over a websocket, with no Streamlit rerun."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import orjson
from starlette.websockets import WebSocket, WebSocketDisconnect

from occamlab.ui.engine.requests import well_formed
from occamlab.ui.engine.services import reply
from occamlab.ui.engine.visitor import Visitor, find_visitor
from occamlab.ui.hosts.streamlit.workers import Workers
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import to_json

LARGEST_MESSAGE = 512 * 1024
"""Room for the largest tour file."""
MOST_PER_SECOND = 120
MOST_BESIDE_A_DRAG = 2
"""Requests for frames, refinement or services that one connection may have under way."""
BUSY_REQUESTS = 2
"""With this many requests under way, frames are put off: they only save work that may never be asked for."""

_POLICY_VIOLATION = 1008

Asked: TypeAlias = tuple[dict[str, Any], Visitor]


class LiveChannel:
    def __init__(self, course: Course) -> None:
        self._course, self._workers = course, Workers()

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        allowed_at = 0.0
        async with asyncio.TaskGroup() as tasks:
            connection = _Connection(self._course, self._workers, socket, tasks)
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
                await connection.take((request, visitor))
                # An idle socket must not keep a visitor's data alive.
                del visitor


class _Connection:
    """Of the requests marked `latest`, one is computed at a time, and only the newest waits."""

    def __init__(self, course: Course, workers: Workers, socket: WebSocket, tasks: asyncio.TaskGroup) -> None:
        self._course, self._workers, self._socket, self._tasks = course, workers, socket, tasks
        self._waiting: list[Asked] = []
        self._following = False
        self._others = asyncio.Semaphore(MOST_BESIDE_A_DRAG)

    async def take(self, asked: Asked) -> None:
        request = asked[0]
        if request.get("latest"):
            overtaken, self._waiting = self._waiting, [asked]
            if not self._following:
                self._following = True
                self._tasks.create_task(self._follow())
            for earlier, _ in overtaken:
                await self._send({"id": earlier["id"], "overtaken": True})
        elif "frames" in request and self._workers.under_way >= BUSY_REQUESTS:
            await self._send({"id": request["id"], "frames": [], "next": request["frames"]})
        else:
            await self._others.acquire()
            self._tasks.create_task(self._answer(lambda: asked)).add_done_callback(
                lambda _: self._others.release()
            )

    async def _follow(self) -> None:
        while self._waiting:
            await self._answer(lambda: self._waiting.pop())
        self._following = False

    async def _answer(self, choose: Callable[[], Asked]) -> None:
        await self._send(await self._workers.run(lambda: partial(self._numbered_reply, *choose())))

    def _numbered_reply(self, request: dict[str, Any], visitor: Visitor) -> dict[str, Any]:
        return {"id": request["id"], **reply(self._course, request, visitor)}

    async def _send(self, message: dict[str, Any]) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the visitor left while we computed
            await self._socket.send_text(to_json(message))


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
