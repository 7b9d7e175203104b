"""Shows markup in which the user can choose one element."""

from collections.abc import Callable

import streamlit as st

_SCRIPT = """export default ({ data, parentElement, setTriggerValue }) => {
  const holder = parentElement.querySelector("div");
  const focused = parentElement.activeElement?.dataset.pick;
  if (holder.markup !== data.markup) holder.innerHTML = holder.markup = data.markup;
  holder.querySelector(`[data-pick="${focused}"]`)?.focus();
  holder.onclick = (event) => {
    const picked = event.target.closest("[data-pick]");
    if (!picked) return;
    event.preventDefault();
    setTriggerValue("pick", picked.dataset.pick);
  };
};"""


def show_picker(markup: str, *, key: str, css: str, on_pick: Callable[[int], None] | None = None) -> int | None:
    """Gives the `data-pick` of the element just chosen. Whoever builds `markup` escapes the user's text in it."""

    def picked() -> None:
        if on_pick and (number := st.session_state[key]["pick"]):
            on_pick(int(number))

    mount = st.components.v2.component("chemlens_picker", html="<div></div>", js=_SCRIPT)
    number = mount(key=key, data={"markup": f"<style>{css}</style>{markup}"}, on_pick_change=picked)["pick"]
    return int(number) if number else None
