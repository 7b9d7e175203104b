"""Keeps users' text as text where Streamlit reads Markdown: labels, captions, tooltips and messages."""

import re

import streamlit as st

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds emoji codes, icons, addresses and arrows after it has undone the backslashes.
_LATE_SYNTAX = re.compile(r":(?=\S)|@|www(?=\.)|[-<>~](?=[->=])", re.IGNORECASE)
_WORD_JOINER = "\u2060"


def escape(text: str) -> str:
    """Markdown that shows `text` as it is, on one line."""
    broken_up = _LATE_SYNTAX.sub(rf"\g<0>{_WORD_JOINER}", " ".join(text.split()))
    return _PUNCTUATION.sub(r"\\\g<0>", broken_up)


def show_error(error: Exception | str) -> None:
    st.error(escape(str(error)))
