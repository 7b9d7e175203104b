"""Times a long document in the app, and a report of 1,000 procedures: `python -m benchmarks.document DATA FILE`."""

import argparse
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import Browser

from benchmarks.app import timed
from benchmarks.browser import launch_chromium, running_app
from engine import analyze_many, export
from engine.datasets.splits import procedures
from engine.document import Request

_REPORTED = 1_000


def _time_page(browser: Browser, file: Path) -> None:
    times = defaultdict(list)
    with running_app() as url:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.set_default_timeout(120_000)
        page.goto(url)
        page.locator(".card").wait_for()
        page.get_by_role("button", name="Open a file").click()
        start = perf_counter()
        page.locator(".st-key-upload input").set_input_files(file)
        for name, selector in {"first compounds": ".tile, .route", "routes": ".route"}.items():
            page.locator(selector).first.wait_for()
            print(f"{name:<22}{perf_counter() - start:6.1f} s")
        for row in range(8):
            for tab, key, selector in (("Findings", "findings", ".flags"), ("Compounds", "made", ".made")):
                times["change of tab"].append(timed(page, key, selector, page.get_by_role("tab", name=tab).click))
            link = page.locator(".made a", has_text="Read").nth(row)
            times["to its place on Read"].append(timed(page, "read_arcs", ".words", link.click))
            times["back"].append(timed(page, "made", ".made", page.get_by_role("link", name="Document").click))
        page.close()
    for name, values in times.items():
        print(f"{name:<22}{median(values):6.0f} ms median, of {len(values)}")


def _time_report(browser: Browser, data: Path) -> None:
    rows = procedures(data, "patents-structures", held_out=True)[:_REPORTED]
    with TemporaryDirectory() as folder:
        path = Path(folder) / "report.html"
        path.write_text(export(analyze_many(Request(row["text"]) for row in rows), "html"), encoding="utf-8")
        page, start = browser.new_page(), perf_counter()
        page.goto(path.as_uri())
        page.locator(".arcs-view svg").first.wait_for()
        print(f"report of {len(rows):,}: {path.stat().st_size / 1e6:.1f} MB, open in {perf_counter() - start:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("file", type=Path, help="a document with findings, and at least eight compounds")
    arguments = parser.parse_args()
    with launch_chromium() as browser:
        _time_page(browser, arguments.file)
        _time_report(browser, arguments.data)


if __name__ == "__main__":
    main()
