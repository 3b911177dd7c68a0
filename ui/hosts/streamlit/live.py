"""The live channel: the stage's requests over a websocket, with no Streamlit rerun."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from starlette.websockets import WebSocket, WebSocketDisconnect

from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.hosts.streamlit.messages import numbered_reply, read_request
from occamlab.ui.hosts.streamlit.workers import Workers
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import to_json

MOST_PER_SECOND = 120
MOST_BESIDE_A_DRAG = 2
"""Requests for frames, refinement or services that one connection may have under way."""
BUSY_REQUESTS = 2
"""With this many requests under way, frames are put off: they only save work that may never be asked for."""

_POLICY_VIOLATION = 1008


class LiveChannel:
    def __init__(self, course: Course, workers: Workers) -> None:
        self._course, self._workers = course, workers

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        allowed_at = 0.0
        async with asyncio.TaskGroup() as tasks:
            connection = _Connection(self._course, self._workers, socket, tasks)
            while (message := await socket.receive())["type"] == "websocket.receive":
                if (request := read_request(message.get("text"))) is None:
                    await socket.close(_POLICY_VIOLATION)
                    return
                # A second's worth of requests may come in a burst; beyond that they wait.
                now = time.monotonic()
                allowed_at = max(allowed_at, now - 1) + 1 / MOST_PER_SECOND
                if allowed_at > now:
                    await asyncio.sleep(allowed_at - now)
                await connection.take(request)
                # An idle socket must not hold on to an attached file.
                del request, message


class _Connection:
    """Of the requests marked `latest`, one is computed at a time, and only the newest waits.

    The visitor's files go with the connection.
    """

    def __init__(self, course: Course, workers: Workers, socket: WebSocket, tasks: asyncio.TaskGroup) -> None:
        self._course, self._workers, self._socket, self._tasks = course, workers, socket, tasks
        self._waiting: list[dict[str, Any]] = []
        self._visitor = Visitor()
        self._following = False
        self._others = asyncio.Semaphore(MOST_BESIDE_A_DRAG)

    async def take(self, request: dict[str, Any]) -> None:
        if request.get("latest"):
            overtaken, self._waiting = self._waiting, [request]
            if not self._following:
                self._following = True
                self._tasks.create_task(self._follow())
            for earlier in overtaken:
                await self._send({"id": earlier["id"], "overtaken": True})
        elif "frames" in request and self._workers.under_way >= BUSY_REQUESTS:
            await self._send({"id": request["id"], "frames": [], "next": request["frames"]})
        else:
            await self._others.acquire()
            self._tasks.create_task(self._answer(lambda: request)).add_done_callback(
                lambda _: self._others.release()
            )

    async def _follow(self) -> None:
        while self._waiting:
            await self._answer(lambda: self._waiting.pop())
        self._following = False

    async def _answer(self, choose: Callable[[], dict[str, Any]]) -> None:
        work = self._workers.run(lambda: partial(numbered_reply, self._course, choose(), self._visitor))
        await self._send(await work)

    async def _send(self, message: dict[str, Any]) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the visitor left while we computed
            await self._socket.send_text(to_json(message))
