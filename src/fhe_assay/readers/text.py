"""The text and the lines of a file."""

import re
from collections.abc import Iterator
from pathlib import Path

from fhe_assay.files import as_text
from fhe_assay.readers.content import read_bytes, refusal

_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTROL = re.compile(r"[\x00-\x08]")
# Text pasted from a Markdown page or a chat.
_FENCE = re.compile(r"\A```\w*$|^```\s*\Z", re.MULTILINE)


def read_text(path: Path, encoding: str | None = None) -> str:
    """The text with `\\n` line ends and no byte-order mark, gzipped or not."""
    return decode(path, read_bytes(path), encoding)


def read_lines(path: Path, encoding: str | None = None) -> Iterator[str]:
    """Each line without its end."""
    return (line.removesuffix("\n") for line in split_lines(read_text(path, encoding)))


def split_lines(text: str) -> Iterator[str]:
    """Each line with its end, without holding them all."""
    return (match[0] for match in _LINE.finditer(text))


def decode(path: Path, raw: bytes, encoding: str | None = None) -> str:
    try:
        text = as_text(raw, encoding)
    except UnicodeError as error:
        raise refusal(path, f"it is cut short, or needs another `encoding` ({error})") from None
    if control := _CONTROL.search(text):
        row = text.count("\n", 0, control.start()) + 1
        raise refusal(path, f"row {row} holds binary data, not text")
    return _FENCE.sub("", text) if text.startswith("```") else text
