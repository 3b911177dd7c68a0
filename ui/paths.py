"""Where the project's files are, in a clone and in an installed wheel alike."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
