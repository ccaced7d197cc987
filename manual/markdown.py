"""Reads the code out of the manual's pages."""

import re
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token


class Block(NamedTuple):
    language: str
    """Empty for a block that is indented, or whose fence names none."""
    text: str

    @property
    def file_name(self) -> str | None:
        """A block that opens with a comment such as `# game.py` is that whole file."""
        named = re.match(r"# (\w+\.py)\n", self.text)
        return named[1] if named else None


def parse(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def blocks(page: Path) -> list[Block]:
    code = [token for token in parse(page) if token.type in ("fence", "code_block")]
    return [Block(token.info, token.content) for token in code]
