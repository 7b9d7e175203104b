"""Times the app in Chromium: `python -m benchmarks.app FILE.jsonl`, whose rows each hold a new `text`.

The page's own clock runs from the user's key or click to the first frame that holds the result.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from playwright.sync_api import Page

from benchmarks.browser import launch_chromium, running_app

# Resolves when the named element of the keyed component differs from what it was.
_WATCH = """([key, selector]) => {
  const read = () =>
    [...document.querySelectorAll(`.st-key-${key} *`)].find((node) => node.shadowRoot)
      ?.shadowRoot.querySelector(selector)?.innerHTML;
  window.timing = new Promise((resolve) => {
    const begin = ({ timeStamp }) => {
      const before = read();
      const done = () => read() && read() !== before;
      const check = () => (done() ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check));
      listening.abort();
      check();
    };
    const listening = new AbortController();
    for (const type of ["keydown", "click"]) addEventListener(type, begin, { capture: true, signal: listening.signal });
  });
}"""
_SETTLE_MS = 400


def timed(page: Page, key: str, selector: str, act: Callable[[], None]) -> float:
    page.wait_for_timeout(_SETTLE_MS)
    page.evaluate(_WATCH, [key, selector])
    act()
    return float(page.wait_for_function("() => window.timing").json_value())


def _measure(page: Page, text: str, times: dict[str, list[float]]) -> None:
    box = page.get_by_role("textbox", name="Your text")
    box.fill(text)
    times["paste to arcs"].append(timed(page, "read_arcs", ".words", partial(box.press, "Control+Enter")))
    if (others := page.locator(".chemical:not(.selected)")).count():
        words = page.locator(f'tspan[data-chemical="{others.first.get_attribute("data-chemical")}"]').first
        times["click to card"].append(timed(page, "card", ".card", words.click))
    times["change of page"].append(
        timed(page, "anaphora_arcs", ".words", page.get_by_role("link", name="Anaphora").click)
    )
    if page.locator(".arc.work_up").count():
        checkbox = page.locator(".st-key-show_work_up label")
        times["change of filter"] += [timed(page, "anaphora_arcs", ".arcs", checkbox.click) for _ in range(2)]
    times["change of page"].append(timed(page, "read_arcs", ".words", page.get_by_role("link", name="Read").click))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--count", type=int, default=20, help="how many texts to paste (default: 20)")
    arguments = parser.parse_args()
    with arguments.file.open(encoding="utf-8") as rows:
        texts = dict.fromkeys(json.loads(row)["text"] for row in islice(rows, arguments.count))
    times: dict[str, list[float]] = defaultdict(list)
    with running_app() as url, launch_chromium() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        start = perf_counter()
        page.goto(url)
        for name, selector in {"first paint": "h1", "first result": ".card"}.items():
            page.locator(selector).wait_for(timeout=120_000)
            print(f"{name:<18}{1000 * (perf_counter() - start):6.0f} ms")
        for text in texts:
            _measure(page, text, times)
    for name, values in times.items():
        slow = quantiles(values, n=20, method="inclusive")[-1]
        print(f"{name:<18}{median(values):6.0f} ms median, {slow:.0f} ms 95th percentile, of {len(values)}")


if __name__ == "__main__":
    main()
