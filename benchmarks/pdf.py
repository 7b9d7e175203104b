"""A supplement as a PDF against its own text: python -m benchmarks.pdf DATA"""

import argparse
import subprocess
import sys
import tempfile
import time
from html import escape
from pathlib import Path

import pypdfium2

from benchmarks.browser import launch_chromium
from engine import Request, analyze
from engine.datasets.splits import read_rows
from engine.files.formats import read_path

_PARAGRAPHS = 200
_REPEATS = 3


def print_supplement(paragraphs: list[str], path: Path, style: str = "font:11pt/1.3 serif") -> None:
    with launch_chromium() as browser:
        page = browser.new_page()
        page.set_content("".join(f"<p style='{style}'>{escape(text)}</p>" for text in paragraphs))
        page.pdf(path=path, format="A4", display_header_footer=True, margin={"top": "2cm", "bottom": "2cm"})


def _command_seconds(path: Path) -> float:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "engine", "analyze", str(path)], capture_output=True, check=True)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    paragraphs = [row["text"] for row in read_rows(parser.parse_args().data / "procedures" / "spectra.jsonl")]
    with tempfile.TemporaryDirectory() as folder:
        pdf, text = Path(folder) / "supplement.pdf", Path(folder) / "supplement.txt"
        print_supplement(paragraphs[-_PARAGRAPHS:], pdf)
        analyze("\n\n".join(paragraphs[:20]))
        start = time.perf_counter()
        (request,) = read_path(pdf)
        assert isinstance(request, Request)
        reading = time.perf_counter() - start
        analyze(request.text)
        warm = time.perf_counter() - start
        text.write_text(request.text, encoding="utf-8")
        cold = [min(_command_seconds(path) for _ in range(_REPEATS)) for path in (pdf, text)]
        print(f"{len(pypdfium2.PdfDocument(pdf))} pages, {len(request.text):,} characters\n")
    print("| Interface | PDF (s) | Its text (s) | Ratio |\n|---|---|---|---|")
    for what, (slow, fast) in {"Command line, cold": cold, "Python, warm": (warm, warm - reading)}.items():
        print(f"| {what} | {slow:.2f} | {fast:.2f} | {slow / fast:.2f} |")


if __name__ == "__main__":
    main()
