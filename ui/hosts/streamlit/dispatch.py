"""Decides where each request is computed, and whether there is memory for its files."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from typing import Any, TypeAlias

import psutil
from cachetools import TTLCache

from occamlab.ui.engine.call import Reply
from occamlab.ui.engine.requests import named_files
from occamlab.ui.engine.services import LONG_SERVICES, failure
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.hosts.streamlit.lanes import Lane, timed_reply
from occamlab.ui.hosts.streamlit.workers import Workers
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import split_link
from occamlab.ui.tables.limits import MEGABYTE

Request: TypeAlias = dict[str, Any]

BUDGET = int(os.environ.get("OCCAMLAB_MEMORY_MB", 1500)) * MEGABYTE
"""For the server and its lanes together."""
GROWTH = 25
"""A table, and the costliest view of it, take about this many times the bytes of its file."""
LARGE_FILES = 200_000
"""Bytes. Every scene of a larger table is long work."""
SLOW_SECONDS = 0.15
SLOW_REMEMBERED_SECONDS = 60

_numbers = count()


@dataclass(eq=False)
class Seat:
    """A visitor as the server knows them."""

    number: int = field(default_factory=lambda: next(_numbers))
    visitor: Visitor = field(default_factory=Visitor)
    sizes: dict[str, int] = field(default_factory=dict)
    """The bytes of their files, by id."""


def _used_memory() -> int:
    server, used = psutil.Process(), 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.Error):
            used += process.memory_info().rss
    return used


def _kind(request: Request) -> tuple[str, str, str]:
    """Requests of one kind cost about the same."""
    page, query = split_link(request.get("go") or request["base"])
    return page, str(request.get("changes", {}).get("view", query.get("view"))), request.get("service", "")


class Dispatcher:
    def __init__(self, course: Course) -> None:
        self._course = course
        self.workers = Workers()
        self._simulations = Lane(course, idle_seconds=3600, stays_warm=True)
        self._exports = Lane(course, idle_seconds=60, stays_warm=True)
        self._tables = Lane(course, idle_seconds=600)
        self._slow: TTLCache[tuple[str, str, str], bool] = TTLCache(1000, SLOW_REMEMBERED_SECONDS)
        self._promised: dict[int, int] = {}
        """Memory for files that are on their way, by seat."""

    async def answer(
        self, seat: Seat, request: Request, newest: Callable[[], Request] | None = None
    ) -> Reply:
        """`newest` may name a later request in its place, once its turn has come."""
        if not self._has_room(seat, request):
            request = newest() if newest else request
            return {"id": request.get("id"), "full": True, **failure(request, "host.full")}
        lane, chosen = self._lane(seat, request), list[Request]()

        def choose() -> Request:
            if not chosen:
                chosen.append(self._without_far_base(newest() if newest else request, lane))
            return chosen[0]

        def work() -> Callable[[], tuple[Reply, float]]:
            return partial(timed_reply, self._course, choose(), seat.visitor)

        answered: Reply = {"again": True}
        while "again" in answered:
            answered, seconds = await (lane.run(seat.number, choose) if lane else self.workers.run(work))
        if "attached" in request:
            self._promised.pop(seat.number, None)
        elif seconds > SLOW_SECONDS and lane in (None, self._simulations):
            self._slow[_kind(chosen[0])] = True
        return {"id": chosen[0].get("id"), **answered}

    def leave(self, seat: Seat) -> None:
        self._promised.pop(seat.number, None)
        for lane in (self._simulations, self._exports, self._tables):
            lane.leave(seat.number)

    def _has_room(self, seat: Seat, request: Request) -> bool:
        """The browser gives the `sizes` of its files before it sends them, so a refusal costs no upload."""
        attached = request.get("attached", {}).items()
        coming = {
            key: len(str(file.get("base64"))) * 3 // 4 for key, file in attached if isinstance(file, dict)
        }
        coming |= {key: size for key, size in request.get("sizes", {}).items() if isinstance(size, int)}
        if not coming:
            return True
        wanted = GROWTH * sum(coming.values())
        if self._promised.get(seat.number, 0) < wanted:
            others = sum(size for number, size in self._promised.items() if number != seat.number)
            if _used_memory() + others + wanted > BUDGET:
                return False
            self._promised[seat.number] = wanted
        seat.sizes = {key: size for key, size in (seat.sizes | coming).items() if key in named_files(request)}
        return True

    def _lane(self, seat: Seat, request: Request) -> Lane | None:
        if sum(seat.sizes.get(key, 0) for key in named_files(request)) > LARGE_FILES:
            return self._tables
        if request.get("service") in LONG_SERVICES:
            return self._exports
        refined = "go" not in request and (request.get("effort") or request.get("base_effort"))
        return self._simulations if refined or _kind(request) in self._slow else None

    @staticmethod
    def _without_far_base(request: Request, lane: Lane | None) -> Request:
        """A refined scene is in a lane's cache. Sending a whole scene is cheaper than repeating it here."""
        far = lane is None and request.get("base_effort")
        return {key: value for key, value in request.items() if not (far and key == "base_effort")}
