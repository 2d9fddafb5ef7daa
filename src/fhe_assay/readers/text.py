"""Text in whatever encoding and line ends it was saved with."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path

from fhe_assay.readers.content import read_bytes, refusal

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_CONTROL = re.compile(r"[\x00-\x08]")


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
    encoding = encoding or _evident_encoding(raw)
    try:
        text = raw.decode(encoding) if encoding else _decode_western(raw)
    except UnicodeError as error:
        raise refusal(path, f"it is not {encoding} text ({error})") from None
    if _CONTROL.search(text):
        raise refusal(path, "it holds binary data, not text")
    # Files joined with `cat` keep their marks; DOS tools end a file with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    return re.sub(r"\r+\n?", "\n", text) if "\r" in text else text


def _evident_encoding(raw: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if raw.startswith(mark):
            return encoding
    even, odd = raw[0:400:2], raw[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return None


def _decode_western(raw: bytes) -> str:
    for encoding in ("utf-8", "cp1252"):
        try:
            return raw.decode(encoding)
        except UnicodeDecodeError:
            continue
    return raw.decode("latin-1")
