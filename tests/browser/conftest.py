"""One real server and one Chromium for the whole run."""

import os
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import find_chromium, launch_chromium, running_app

PATIENCE_MS = 60_000  # the first page waits for the models


@pytest.fixture(scope="session")
def app_url(private_folders):
    with running_app() as url:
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
