"""A browser's side of the two websockets: Streamlit's, in protobuf, and the stage's live channel, in JSON."""

import asyncio
import gzip
import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from itertools import count
from typing import Any
from urllib.parse import SplitResult, urljoin, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Element_pb2 import Element
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin, Subprotocol

from occamlab.ui.lab.markup import to_json

PATIENCE_SECONDS = 45


class PageError(Exception):
    """The server answered, but not with a working page."""


def _loopback(url: str) -> SplitResult:
    if (host := urlsplit(url)).hostname != "127.0.0.1":
        raise ValueError("Simulated visitors go only to 127.0.0.1.")
    return host


def _open(url: str, path: str, *subprotocols: str) -> connect:
    host = _loopback(url)
    return connect(
        urljoin(url, path).replace("http", "ws", 1),
        origin=Origin(f"http://{host.netloc}"),
        subprotocols=[Subprotocol(name) for name in subprotocols] or None,
        proxy=None,
        max_size=None,
        ping_interval=None,
        open_timeout=PATIENCE_SECONDS,
        close_timeout=1,
    )


async def download(url: str, paths: Iterable[str]) -> list[bytes]:
    opener = build_opener(ProxyHandler({}))

    def get(path: str) -> bytes:
        # The page itself is read here, and the rest only received.
        headers = {"Accept-Encoding": "gzip"} if "." in path.partition("?")[0] else {}
        with opener.open(Request(urljoin(url, path), headers=headers), timeout=PATIENCE_SECONDS) as response:
            return bytes(response.read())

    return await asyncio.to_thread(lambda: [get(path) for path in paths])


async def load_page(url: str, link: str) -> None:
    """The page and the files that it names, as on a first visit."""
    page, *_ = await download(url, [link, "_stcore/health", "_stcore/host-config"])
    await download(url, re.findall(r'(?:src|href)="(\./[^"]+)"', page.decode()))


class Poster:
    """One kept-alive HTTP connection that posts JSON. A whole client would take the server's processor."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, host: str) -> None:
        self._reader, self._writer, self._host = reader, writer, host

    @classmethod
    @asynccontextmanager
    async def connection(cls, url: str) -> AsyncIterator["Poster"]:
        host = _loopback(url)
        reader, writer = await asyncio.open_connection(host.hostname, host.port)
        with closing(writer):
            yield cls(reader, writer, host.netloc)

    async def post(self, path: str, message: dict[str, Any]) -> Any:
        body = orjson.dumps(message)
        headers = f"Host: {self._host}\r\nAccept-Encoding: gzip\r\nContent-Length: {len(body)}"
        self._writer.write(f"POST /{path} HTTP/1.1\r\n{headers}\r\n\r\n".encode() + body)
        head = (await self._reader.readuntil(b"\r\n\r\n")).decode().lower()
        [length] = re.findall(r"content-length: (\d+)", head)
        reply = await self._reader.readexactly(int(length))
        return orjson.loads(gzip.decompress(reply) if "content-encoding: gzip" in head else reply)


class Streamlit:
    """One session. `elements` are those of its latest whole run, updated by later fragment runs."""

    def __init__(self, socket: ClientConnection, url: str) -> None:
        self._socket, self._url = socket, url
        self.page = self.query = self.fragment = ""
        self._page_hashes: dict[str, str] = {}
        self.elements: dict[tuple[int, ...], Element] = {}

    @classmethod
    @asynccontextmanager
    async def session(cls, url: str) -> AsyncIterator["Streamlit"]:
        async with _open(url, "_stcore/stream", "streamlit") as socket:
            yield cls(socket, url)

    def of_kind(self, *kinds: str) -> list[Any]:
        named = ((element, element.WhichOneof("type")) for element in self.elements.values())
        return [getattr(element, kind) for element, kind in named if kind in kinds]

    async def open(self, link: str) -> None:
        self.page, _, self.query = link.partition("?")
        await self.rerun()

    async def rerun(self, *changed: WidgetState, fragment: str = "") -> None:
        """Returns when the script has finished."""
        message = BackMsg()
        state = message.rerun_script
        state.query_string, state.fragment_id = self.query, fragment
        if self.page in self._page_hashes:
            state.page_script_hash = self._page_hashes[self.page]
        else:
            state.page_name = self.page
        state.context_info.locale, state.context_info.url = "en-US", self._url + self.page
        state.widget_states.widgets.extend(changed)
        await self._socket.send(message.SerializeToString())
        while not self._take(ForwardMsg.FromString(await self._socket.recv(decode=False))):
            pass

    def _take(self, message: ForwardMsg) -> bool:
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self.elements = {}
            case "navigation":
                self._page_hashes = {p.url_pathname: p.page_script_hash for p in message.navigation.app_pages}
            case "page_info_changed":
                self.query = message.page_info_changed.query_string
            case "delta" if message.delta.HasField("new_element"):
                element = self.elements[tuple(message.metadata.delta_path)] = message.delta.new_element
                if element.HasField("exception"):
                    raise PageError("the script raised an exception")
                if element.HasField("bidi_component"):
                    self.fragment = message.delta.fragment_id
            case "script_finished":
                return message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
        return False


class Live:
    """Several requests may be in flight, as a drag is while frames load."""

    def __init__(self, socket: ClientConnection, token: str) -> None:
        self._socket, self._token = socket, token
        self._ids, self._reading, self._replies = count(1), asyncio.Lock(), dict[int, Any]()

    @classmethod
    @asynccontextmanager
    async def channel(cls, url: str, path: str, token: str) -> AsyncIterator["Live"]:
        async with _open(url, path) as socket:
            yield cls(socket, token)

    async def ask(self, **request: Any) -> Any:
        number = next(self._ids)
        await self._socket.send(to_json(request | {"id": number, "token": self._token}))
        while number not in self._replies:
            # Whoever reads a reply files it, and the lock then passes to the other, who may be its owner.
            async with self._reading:
                if number not in self._replies:
                    reply = orjson.loads(await self._socket.recv(decode=False))
                    self._replies[reply["id"]] = reply
        return self._replies.pop(number)
