"""Downloads the paper's variants' encoder in the background, once for all users."""

from concurrent.futures import Future, wait
from threading import Thread
from time import monotonic

import streamlit as st

from engine.entity_typing import encoder_files
from engine.entity_typing.variants import card_of
from engine.errors import ChemLensError
from engine.limits import ENCODER_DOWNLOAD_SECONDS

_downloads: dict[str, Future[None]] = {}


def missing_encoder(variant: str) -> str | None:
    name = card_of(variant).encoder
    return name if name in encoder_files.REVISIONS and name and not encoder_files.is_here(name) else None


def _download(name: str, result: Future[None]) -> None:
    try:
        encoder_files.download(name)
        result.set_result(None)
    except ChemLensError as error:
        result.set_exception(error)


def forget_downloads() -> None:
    _downloads.clear()


def await_encoder(name: str) -> None:
    """Any click ends the wait, but not the download."""
    result: Future[None] = Future()
    if _downloads.setdefault(name, result) is result:
        Thread(target=_download, args=(name, result), daemon=True).start()
    result, status, started = _downloads[name], st.empty(), monotonic()
    while not wait([result], 0.3).done and (waited := monotonic() - started) < ENCODER_DOWNLOAD_SECONDS:
        status.info(f"Downloading the other models' encoder (90 MB) from huggingface.co: {waited:.0f} s.")
    status.empty()
    if not result.done():
        raise ChemLensError(f"The encoder has not come from huggingface.co in {ENCODER_DOWNLOAD_SECONDS} s; try again.")
    result.result()
