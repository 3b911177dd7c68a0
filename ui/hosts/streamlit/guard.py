"""Refuses requests from other sites before Streamlit sees them.

Streamlit answers an unknown Origin by asking an outside service for this machine's address, and it checks
`server.allowedHosts` only on its own websocket.
"""

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose
from streamlit.web.server.starlette.starlette_websocket import is_host_allowed


class OwnOriginOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        cause = _objection(Headers(scope=scope)) if scope["type"] != "lifespan" else None
        if cause is None:
            await self.app(scope, receive, send)
        elif scope["type"] == "websocket":
            await WebSocketClose(code=1008)(scope, receive, send)
        else:
            await PlainTextResponse(cause, status_code=403)(scope, receive, send)


def _objection(headers: Headers) -> str | None:
    host, origin = headers.get("host"), headers.get("origin")
    if not is_host_allowed(host):
        return "This host name is not among server.allowedHosts."
    if origin is not None and origin.partition("://")[2] != host:
        return "Requests from other sites are refused."
    return None
