"""HTML, MathML and scripts from the templates in `assets`. Templates escape whatever they are given."""

from functools import lru_cache
from typing import Any

import orjson
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from latex2mathml.converter import convert
from markupsafe import Markup

from ui.paths import ASSETS


def to_json(value: Any) -> str:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY).decode()


@lru_cache(maxsize=4096)
def mathml(latex: str, display: str = "inline") -> Markup:
    return Markup(convert(latex, display=display).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', ""))


def _environment(folder: str, *, autoescape: bool) -> Environment:
    return Environment(
        loader=FileSystemLoader(ASSETS / folder),
        autoescape=autoescape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )


TEMPLATES = _environment("templates", autoescape=True)
TEMPLATES.filters |= {"json": to_json, "mathml": mathml}
_SCRIPTS = _environment("code", autoescape=False)
_SCRIPTS.filters["repr"] = repr


def render(template: str, /, **values: Any) -> Markup:
    """Fill `assets/templates/TEMPLATE.html`."""
    return Markup(TEMPLATES.get_template(f"{template}.html").render(values))


def script(template: str, /, **values: Any) -> str:
    """Fill `assets/code/TEMPLATE.py.jinja`. A user's text goes through its `repr` filter, and never in a comment."""
    return _SCRIPTS.get_template(f"{template}.py.jinja").render(values) + "\n"
