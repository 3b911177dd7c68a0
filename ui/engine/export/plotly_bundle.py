"""Plotly's JavaScript, from the installed package."""

import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path

NAME = "plotly.min.js"

# The bundle ends by registering some fifty kinds of trace, and runs the code of each only then. Scatter is
# built in; heatmap and contour are among the first seven. Maps and 3-D would take most of a second to start.
_REGISTRATION = re.compile(rb"(\.register\(\[(?:[\w$]+\(\),){6}[\w$]+\(\))(?:,[\w$]+\(\)){30,}\]\)")


@cache
def plotly_bundle() -> bytes:
    """Found without importing Plotly, whose Python is not used."""
    spec = find_spec("plotly")
    assert spec and spec.origin
    return _REGISTRATION.sub(rb"\1])", (Path(spec.origin).parent / "package_data" / NAME).read_bytes())
