"""Small aids for stock widgets."""

import re
from collections.abc import Callable

import streamlit as st

from occamlab.ui.lab.markup import render
from occamlab.ui.lab.text import Texts


def literal(text: str) -> str:
    r"""Text for a Streamlit label or message, which would otherwise be read as Markdown.

    >>> print(literal("*a* $5"))
    \*a\* \$5
    """
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)


def say(*sentences: str, problem: bool = False) -> None:
    """Show sentences that may quote a visitor. Even escaped, Markdown would turn an address into a link."""
    if sentences:
        st.html(render("sentences", sentences=sentences, problem=problem))


def open_dialog(title: str, content: Callable[[], None]) -> None:
    # A stray click or Escape would otherwise throw away what was typed.
    st.dialog(literal(title), width="large", dismissible=False)(content)()


def dialog_buttons(t: Texts) -> bool:
    """The accept and cancel buttons of a dialog. Whether the first was pressed."""
    with st.container(horizontal=True, horizontal_alignment="right"):
        if st.button(literal(t("own.cancel")), key="dialog-cancel"):
            st.rerun()
        return st.button(literal(t("own.use")), key="dialog-accept", type="primary")


def heading(label: str, explanation: str) -> None:
    """The label of a group of widgets."""
    st.markdown(literal(label), help=literal(explanation) or None)
