"""A network between the browser and a server on loopback. It delays and counts every byte, sockets' too."""

import asyncio
import math
import socket
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from threading import Thread
from urllib.parse import urlsplit

HALL = "4 Mbit/s and 100 ms"
PACKET = 16_384


class Relay:
    """All connections share its bandwidth in each direction."""

    def __init__(self, url: str, port: int, round_trip: float, bits_a_second: float) -> None:
        self._target = urlsplit(url).port
        self._round_trip, self._bits_a_second = round_trip, bits_a_second
        self._free_at = {"up": 0.0, "down": 0.0}
        self.url = url.replace(f":{self._target}/", f":{port}/")
        self.downloaded = 0

    async def serve(self, listener: socket.socket, done: Future[None]) -> None:
        server = await asyncio.start_server(self._join, sock=listener)
        await asyncio.wrap_future(done)
        server.close()

    async def _join(self, from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self._round_trip)  # TCP's handshake
            from_server, to_server = await asyncio.open_connection("127.0.0.1", self._target)
            await asyncio.gather(
                self._carry(from_browser, to_server, "up"), self._carry(from_server, to_browser, "down")
            )

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, way: str) -> None:
        under_way: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

        async def send() -> None:
            while packet := await source.read(PACKET):
                sent = max(self._free_at[way], time.monotonic()) + 8 * len(packet) / self._bits_a_second
                self._free_at[way] = sent
                under_way.put_nowait((sent + self._round_trip / 2, packet))
                # Taking the next one a little early keeps a late timer from wasting bandwidth.
                await asyncio.sleep(sent - time.monotonic() - 0.02)
            under_way.put_nowait((0, b""))

        async def deliver() -> None:
            while (taken := await under_way.get())[1]:
                await asyncio.sleep(taken[0] - time.monotonic())
                self.downloaded += len(taken[1]) * (way == "down")
                sink.write(taken[1])
                await sink.drain()

        with closing(sink):
            await asyncio.gather(send(), deliver())


@contextmanager
def relayed(url: str, round_trip: float = 0, bits_a_second: float = math.inf) -> Iterator[Relay]:
    listener, done = socket.create_server(("127.0.0.1", 0)), Future[None]()
    relay = Relay(url, listener.getsockname()[1], round_trip, bits_a_second)
    (thread := Thread(target=asyncio.run, args=(relay.serve(listener, done),))).start()
    try:
        yield relay
    finally:
        done.set_result(None)
        thread.join()


def slow_network(url: str) -> AbstractContextManager[Relay]:
    """That of the `HALL`."""
    return relayed(url, 0.1, 4e6)
