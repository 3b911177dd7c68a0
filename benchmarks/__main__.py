"""`python -m benchmarks [SUITE…]`: Markdown on standard output, progress on standard error."""

import os

# As in the app, and for the peers too. It must be set before NumPy loads.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import json
import platform
import sys
import time
import traceback
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.report import Findings, targets_table
from occamlab.pages import COURSE
from occamlab.ui.lab.paths import ROOT

USUAL = ("peers", "controls", "export", "core", "classroom", "room")
SUITES = (*USUAL, "soak")


def _between(low: int, high: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not low <= int(text) <= high:
            raise ArgumentTypeError(f"{text} is not between {low} and {high}")
        return int(text)

    return count


def read_options(arguments: list[str]) -> Namespace:
    parser = ArgumentParser(prog="python -m benchmarks", description="Measures Occam Lab on loopback.")
    add = parser.add_argument
    add("suites", nargs="*", metavar="SUITE", help=f"{', '.join(SUITES)}; default: all but soak")
    add("--baseline", type=Path, default=ROOT.parent / "shared" / "baseline", help="the peer apps' folder")
    add("--labs", nargs="+", choices=COURSE.labs, default=COURSE.labs, metavar="LAB", help="default: all")
    add("--rounds", type=_between(1, 20), default=3, help="peers, export, core, room: how many repeats")
    add("--visitors", nargs="+", type=_between(1, 300), default=[30, 100], metavar="N", help="classroom")
    add("--stock-visitors", nargs="*", type=_between(1, 100), default=[30], metavar="N", help="classroom")
    add("--phones", type=_between(1, 500), default=120, metavar="N", help="room")
    add("--seconds", type=_between(4, 3600), help="default: 30 for each classroom, 600 for the soak")
    add("--rows", type=_between(1, 10_000), default=30, help="the most rows to print of one table")
    add("--json", type=Path, metavar="FILE", help="also write every row to this file")
    options = parser.parse_args(arguments)
    options.suites, options.baseline = options.suites or USUAL, options.baseline.resolve()
    if unknown := [name for name in options.suites if name not in SUITES]:
        parser.error(f"there is no suite {unknown[0]}. Choose from {', '.join(SUITES)}.")
    compared = {"peers", "controls", *(["classroom"] if options.stock_visitors else [])}
    for name in ("streamlit_app.py", "dash_app.py") if compared & set(options.suites) else ():
        if not (options.baseline / name).is_file():
            parser.error(f"{options.baseline} holds no {name}. Give the peer apps' folder with --baseline.")
    return options


def machine() -> str:
    memory = psutil.virtual_memory().total / 2**30
    return (
        f"{platform.system()} on {platform.machine()}, {psutil.cpu_count()} cores, {memory:.0f} GB, "
        f"Python {platform.python_version()}; {psutil.cpu_percent(0.5):.0f}% CPU use before the run."
    )


def main(arguments: list[str]) -> int:
    """A missed target is a finding. Only a suite that breaks makes the exit status 1."""
    options, found = read_options(arguments), dict[str, Findings]()
    print(hardware := machine(), end="\n\n", flush=True)
    for name in options.suites:
        began = time.monotonic()
        try:
            found[name] = import_module(f"benchmarks.{name}").run(options)
        except Exception:
            traceback.print_exc()
            continue
        for table in found[name].tables:
            print(table.markdown(options.rows), flush=True)
        print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    if targets := [target for findings in found.values() for target in findings.targets]:
        print(targets_table(targets).markdown())
    if options.json:
        report = {"machine": hardware, "suites": {name: asdict(each) for name, each in found.items()}}
        options.json.write_text(json.dumps(report, indent=1, ensure_ascii=False), encoding="utf-8")
    return int(found.keys() != set(options.suites))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
