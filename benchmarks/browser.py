"""Starts the app and Chromium, for the browser tests and the app's benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, Page, sync_playwright

_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
_OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_SOFTWARE_WEBGL = "--enable-unsafe-swiftshader"


def find_chromium() -> str | None:
    return os.environ.get("CHEMLENS_CHROMIUM") or next(filter(None, map(shutil.which, _BROWSERS)), None)


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    """A browser that can reach only this machine. With none installed, Playwright looks for its own."""
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=[*_OFFLINE, _SOFTWARE_WEBGL])


@contextmanager
def running_app(**environment: str) -> Iterator[str]:
    """The address of a new `chemlens` server."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "engine", "--headless", "--port", str(port)]
    with subprocess.Popen(command, env=os.environ | environment) as server:
        try:
            while not _is_listening(port):
                if server.poll() is not None:
                    raise RuntimeError("The app stopped before it listened.")
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def paste(page: Page, text: str) -> None:
    """Gives the Read page a text, as a user would."""
    box = page.get_by_role("textbox", name="Your text")
    box.fill(text)
    box.press("Control+Enter")
