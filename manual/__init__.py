"""Writes the parts of docs/ that are generated: the API reference and the pictures."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
