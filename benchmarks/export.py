"""Every lab through the `occamlab export` command, each in a new process."""

import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from statistics import median

from benchmarks.report import Cell, Findings, Table, slowest_first
from ui.paths import ROOT


def run(options: Namespace) -> Findings:
    rows: list[tuple[Cell, ...]] = []
    with tempfile.TemporaryDirectory() as folder:
        for lab in options.labs:
            file = Path(folder, f"{lab}.json")
            rows.append((lab, median(_seconds(lab, file) for _ in range(options.rounds))))
    return Findings([Table("`occamlab export LAB`", ("Lab", "JSON, median s"), slowest_first(rows, 1))])


def _seconds(lab: str, file: Path) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, ROOT / "cli.py", "export", lab, "--to", file], check=True, timeout=300)
    return time.perf_counter() - began
