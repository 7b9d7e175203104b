"""Keeps each browser's workspace in the server's memory, under a cookie that no script can read."""

import secrets
from threading import Lock

from cachetools import TTLCache
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pages.widgets.common.workspace import Workspace

COOKIE = "chemlens_browser"
_MOST_BROWSERS, _IDLE_SECONDS = 100, 7 * 24 * 3600

_workspaces: TTLCache[str, Workspace] = TTLCache(_MOST_BROWSERS, _IDLE_SECONDS)
_lock = Lock()


def workspace_of(token: str) -> Workspace:
    with _lock:
        workspace = _workspaces[token] = _workspaces.get(token) or Workspace()
    return workspace


class BrowserCookie:
    """Gives a page's response a new token, unless the request has one."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = HTTPConnection(scope) if scope["type"] == "http" else None
        # A link from another site arrives without the cookie only if that is Strict, so it is Lax.
        is_new = request and "text/html" in request.headers.get("accept", "") and COOKIE not in request.cookies

        async def with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.append("set-cookie", f"{COOKIE}={secrets.token_urlsafe(32)}; Path=/; HttpOnly; SameSite=Lax")
                headers["cache-control"] = "no-store"
            await send(message)

        await self.app(scope, receive, with_cookie if is_new else send)
