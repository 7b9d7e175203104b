"""One real server and one Chromium for the whole run."""

import json
import os
import re
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from benchmarks.browser import find_chromium, launch_chromium, running_app

PATIENCE_MS = 60_000  # the first page waits for the models


class LocalPubChem(BaseHTTPRequestHandler):
    """Gives every compound one description, and notes what it was asked."""

    asked, is_down = [], False
    description = "A <b>solvent</b> that **smells** of paint."

    def do_POST(self):
        self.asked.append(self.rfile.read(int(self.headers["Content-Length"])).decode())
        if self.is_down:
            self.send_error(500)
            return
        entry = {
            "Description": self.description,
            "DescriptionSourceName": "ChEBI",
            "DescriptionURL": "http://127.0.0.1",
        }
        reply = {
            "PropertyTable": {"Properties": [{"CID": 1, "SMILES": "CCCO"}]},
            "InformationList": {"Information": [entry]},
        }
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())


@pytest.fixture(scope="session")
def local_pubchem():
    with HTTPServer(("127.0.0.1", 0), LocalPubChem) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="session")
def app_url(private_folders, local_pubchem):
    with running_app(CHEMLENS_PUBCHEM_URL=f"http://127.0.0.1:{local_pubchem.server_port}") as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    if not find_chromium() and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH; install it, or point CHEMLENS_CHROMIUM at it")
    expect.set_options(timeout=PATIENCE_MS)
    with launch_chromium() as chromium:
        yield chromium


@pytest.fixture
def visit(browser, app_url):
    """`visit("anaphora")` opens a page as a new user. A traceback or a script error on it fails the test."""
    pages, script_errors = [], []

    def open_page(path="", *, width=1280, theme="light"):
        page = browser.new_page(viewport={"width": width, "height": 900}, color_scheme=theme)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: script_errors.append(error.message))
        page.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), lambda route: route.abort())
        page.goto(f"{app_url}/{path}")
        pages.append(page)
        return page

    yield open_page
    tracebacks = [text for page in pages for text in page.get_by_test_id("stException").all_inner_texts()]
    for page in pages:
        page.close()
    assert not tracebacks
    assert not script_errors
