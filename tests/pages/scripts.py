"""Runs the standalone script of a view."""

import io
from contextlib import redirect_stdout

from occamlab.ui.engine.compute import evaluate, readout_values
from occamlab.ui.engine.link import read_state
from occamlab.ui.lab.queries import read_query


def printed_by_script(lab, query, tables=None):
    """The `NAME = VALUE` lines that the script prints."""
    state = read_state(lab, read_query(query), tables)
    with redirect_stdout(io.StringIO()) as output:
        exec(state.view.code(state.settings), {"__name__": "__main__"})
    lines = (line.split(" = ") for line in output.getvalue().splitlines() if " = " in line)
    return {name: None if text == "None" else float(text) for name, text in lines}


def printed_and_shown(lab, query, tables=None):
    """What the script prints, and the readouts of those names."""
    printed = printed_by_script(lab, query, tables)
    readouts = readout_values(evaluate(lab, query, tables))
    return printed, {name: readouts[name] for name in printed}
