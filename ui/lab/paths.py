"""Where the project's files are, in a clone and in an installed wheel alike."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ASSETS = ROOT / "assets"
