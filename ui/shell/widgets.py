"""Small aids for stock widgets."""

import re


def literal(text: str) -> str:
    r"""Text for a Streamlit label or message, which would otherwise be read as Markdown.

    >>> print(literal("*a* $5"))
    \*a\* \$5
    """
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", text)
