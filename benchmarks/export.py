"""Every lab through the `occamlab export` command, each in a new process."""

import subprocess
import sys
import tempfile
import time
from argparse import Namespace
from pathlib import Path
from statistics import median

from benchmarks.report import Cell, Findings, Table, slowest_first
from occamlab.ui.lab.paths import ROOT


def run(options: Namespace) -> Findings:
    rows: list[tuple[Cell, ...]] = []
    with tempfile.TemporaryDirectory() as folder:
        for lab in options.labs:
            numbers, page = Path(folder, f"{lab}.json"), Path(folder, f"{lab}.html")
            as_json = median(_seconds(lab, numbers) for _ in range(options.rounds))
            rows.append((lab, as_json, _seconds(lab, page), page.stat().st_size / 2**20))
    columns = ("Lab", "JSON, median s", "HTML, s", "HTML, MB")
    yield Table("`occamlab export LAB`", columns, slowest_first(rows, 2))


def _seconds(lab: str, file: Path) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, ROOT / "cli.py", "export", lab, "--to", file], check=True, timeout=300)
    return time.perf_counter() - began
