"""The server's memory: which files there is room for, and how much may be kept of what came from them."""

import ctypes
import os
import platform
from collections.abc import Collection
from contextlib import suppress

import psutil

from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.cache import PRIVATE_BYTES
from occamlab.ui.tables.limits import MEGABYTE

BUDGET = int(os.environ.get("OCCAMLAB_MEMORY_MB", 1500)) * MEGABYTE
"""For the server and its lanes together."""
LARGE_FILES = 200_000
"""Bytes. A visitor with more is served in the lane for tables."""
RESULTS = 200 * MEGABYTE
"""What one process keeps of the results from all visitors' own data."""

# Measured on 500,000 rows of four columns, a file of 20 MB.
_HELD_PER_BYTE = 6
"""The file and its table, or its copies on the way there."""
_EMPTY_LANE = 100 * MEGABYTE
_WORK_PER_BYTE, _MOST_WORK = 100, 320 * MEGABYTE
"""Reading a file, or its costliest view. The lane does one at a time, and the limit on cells bounds it."""


def used_memory(server: psutil.Process, but: Collection[int] = ()) -> int:
    """Resident in the server and its lanes, `but` for the processes with these ids."""
    used = 0
    for process in (server, *server.children(recursive=True)):
        with suppress(psutil.Error):
            # The browser that the command opens may be a child too.
            ours = process is server or any("loky" in word for word in process.cmdline())
            used += process.memory_info().rss if ours and process.pid not in but else 0
    return used


def lane_for(sizes: Collection[int]) -> int:
    """The memory that the lane for tables may come to, given the bytes of each visitor's files."""
    if not (large := [size for size in sizes if size > LARGE_FILES]):
        return 0
    results = min(RESULTS, sum(min(PRIVATE_BYTES, _WORK_PER_BYTE * size) for size in large))
    return _EMPTY_LANE + _HELD_PER_BYTE * sum(large) + results + min(_WORK_PER_BYTE * max(large), _MOST_WORK)


def return_free_memory() -> None:
    """glibc keeps for itself the heap that large files passed through."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def share_results(visitors: Collection[Visitor]) -> None:
    """Once they keep too much between them, each keeps an equal share."""
    caches = [visitor.cache for visitor in visitors if visitor.cache.results]
    if sum(cache.results.currsize for cache in caches) > RESULTS:
        for cache in caches:
            cache.trim(RESULTS // len(caches))
