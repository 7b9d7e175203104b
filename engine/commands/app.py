"""Start the app on 127.0.0.1."""

import argparse

from engine import settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="the app's port (default: 8501, or the next free one)")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")


def run(arguments: argparse.Namespace) -> int:
    from streamlit.web import cli

    options = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false"]
    if arguments.port:
        options.append(f"--server.port={arguments.port}")
    if arguments.headless:
        options.append("--server.headless=true")
    cli.main(["run", str(settings.APP_ROOT / "streamlit_app.py"), *options], prog_name="streamlit")
    return 0
