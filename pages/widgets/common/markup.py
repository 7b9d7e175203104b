"""Shows HTML or SVG from `engine.render` inline, where it takes the theme's colours."""

import streamlit as st

_INSERT = """export default ({ data, parentElement }) => {
  parentElement.querySelector("div").innerHTML = data.markup;
};"""
_BASE = """<style>svg { max-width: 100%; height: auto; }
circle ~ path[fill="#3D7CEA"] { fill: color-mix(in srgb, #3d7cea 55%, currentColor); }</style>"""


def show_markup(markup: str, *, key: str, css: str = "") -> None:
    """Nothing is sanitised here: whoever builds `markup` escapes the user's text in it."""
    mount = st.components.v2.component("chemlens_markup", html="<div></div>", js=_INSERT)
    mount(key=key, data={"markup": f"{_BASE}<style>{css}</style>{markup}"})
