"""Follows docs/adding-a-lab.md in a copy of the project, and runs the checks that every lab must pass."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from occamlab.ui.lab.paths import ROOT

TEMPLATE = ROOT / "docs" / "template"
COMMAND = re.search(
    r'^pytest (.*) -k "(.*)"$', (ROOT / "docs/adding-a-lab.md").read_text("utf-8"), re.MULTILINE
)
LOOPS_OVER_LABS = re.compile(r"\bCOURSE\.(labs|pages)\b|\bVIEWS\b|\bGUIDED\b")


def insert(file, after, text):
    source = file.read_text(encoding="utf-8")
    assert after in source
    file.write_text(source.replace(after, after + text, 1), encoding="utf-8")


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("assets", "core", "pages", "ui", "tests", ".streamlit"):
        shutil.copytree(ROOT / folder, copy / folder)
    for file in (*ROOT.glob("*.py"), ROOT / "pyproject.toml"):
        shutil.copy(file, copy)
    for file in (each for each in TEMPLATE.rglob("*") if each.is_file()):
        with (copy / file.relative_to(TEMPLATE)).open("ab") as target:
            target.write(file.read_bytes())
    insert(copy / "pages/__init__.py", '"confusion",', '"coin-toss",')
    insert(copy / "assets/glossary/sections.toml", '"compare?view=binomial"', ', "coin-toss"')
    saved = json.dumps({"coin-toss?n=100": {"standard_error": 0.05}})
    insert(copy / "tests/stored/links.json", "{", f"{saved[1:-1]},")
    return copy


@pytest.mark.parametrize("in_browser", [False, True])
def test_the_template_passes_the_checks_of_every_lab(project, in_browser):
    # Collecting all the tests would take longer than running these.
    files = [
        str(file.relative_to(project))
        for file in sorted((project / COMMAND[1]).rglob("test_*.py"))
        if "coin_toss" in file.name or LOOPS_OVER_LABS.search(file.read_text(encoding="utf-8"))
        if (file.parent.name == "browser") == in_browser and file.parent.name != "docs"
    ]
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", *files, "-k", COMMAND[2]]
    done = subprocess.run(command, cwd=project, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= (2 if in_browser else 30)
