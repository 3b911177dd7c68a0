"""Computes replies off the event loop, in turn."""

import asyncio
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

TURN_SECONDS = 0.04
"""Work that takes longer goes on beside the next, so that it stalls no one."""
THREADS = 8


class Workers:
    def __init__(self) -> None:
        # By default a reply that is ready would wait 5 ms for each thread that is computing.
        sys.setswitchinterval(0.001)
        self._threads = ThreadPoolExecutor(THREADS, thread_name_prefix="scene")
        # Python runs one thread at a time, so several scenes would only slow each other, and Streamlit.
        self._turn = asyncio.Lock()
        self.under_way = 0
        """Running or queued."""

    async def run(self, choose: Callable[[], Callable[[], T]]) -> T:
        """`choose` names the work only when its turn has come, so it can be the newest."""
        self.under_way += 1
        try:
            async with self._turn:
                work = asyncio.wrap_future(self._threads.submit(choose()))
                await asyncio.wait([work], timeout=TURN_SECONDS)
            return await work
        finally:
            self.under_way -= 1
