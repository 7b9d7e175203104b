"""Times a 50-page supplement from its upload to the screen: python -m benchmarks.supplement DATA"""

import argparse
import random
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import pypdfium2
from playwright.sync_api import Page

from benchmarks.browser import launch_chromium, running_app
from benchmarks.pdf import print_supplement
from engine.datasets.splits import procedures, spectra_rows

_ENTRIES, _SUPPLEMENTS = 125, 3
_STYLE = "font:12pt/2 serif;margin:0 2.7cm 1em"  # double-spaced, as journals ask


def _upload_seconds(page: Page, file: Path) -> tuple[float, float]:
    page.locator(".card").wait_for()
    page.get_by_role("button", name="Open a file").click()
    page.wait_for_timeout(4_000)  # the user looks for the file
    start, times = perf_counter(), []
    page.locator(".st-key-upload input").set_input_files(file)
    for selector in (".tile, .route", ".route"):
        while not page.locator(selector).count():  # Playwright's own waiting looks only twice a second
            page.wait_for_timeout(50)
        times.append(perf_counter() - start)
    return times[0], times[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    texts = [row["text"] for row in (*procedures(data, "journals", held_out=True), *spectra_rows(data, held_out=True))]
    random.Random(0).shuffle(texts)
    with TemporaryDirectory() as folder:
        files = [Path(folder) / f"supplement-{number}.pdf" for number in range(_SUPPLEMENTS)]
        for number, file in enumerate(files):
            print_supplement(texts[number::_SUPPLEMENTS][:_ENTRIES], file, _STYLE)
        print("| Pages | First compounds (s) | Routes (s) |\n|---|---|---|")
        times = []
        with launch_chromium() as browser, running_app() as url:
            for file in files:
                with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
                    page.set_default_timeout(120_000)
                    page.goto(url)
                    times.append(_upload_seconds(page, file))
                print(f"| {len(pypdfium2.PdfDocument(file))} | {times[-1][0]:.2f} | {times[-1][1]:.2f} |")
    print("| Median | {:.2f} | {:.2f} |".format(*map(median, zip(*times, strict=True))))


if __name__ == "__main__":
    main()
