"""The bytes and the text of a file, unpacked and within the limits."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fhe_assay.system.errors import InputError, Vetted
from fhe_assay.system.files import as_text

MAX_FILE_BYTES = 256 * 2**20
MAX_VALUES = 20_000_000
MAX_COLUMNS = 100_000

_OTHER_PACKERS = (b"BZh91AY", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")
# Exports pad the end of a cell with NUL.
_BINARY = re.compile(r'[\0-\x08\x0e-\x19](?:(?<!\0)|[^\0\s,;|"])')


@contextmanager
def opened(path: Path) -> Iterator[bytes]:
    """The unpacked bytes. Refusals get the file's name, and may quote only public values."""
    try:
        if path.exists() and not path.is_file():
            raise InputError("it is a folder or a device, not a file")
        check_size(path.stat().st_size)
        if (raw := path.read_bytes()).startswith(b"\x1f\x8b"):
            with gzip.open(path) as packed:
                check_size(len(raw := packed.read(MAX_FILE_BYTES + 1)), "unpacked, ")
        if raw.startswith(_OTHER_PACKERS):
            raise InputError("it is packed with bzip2, xz or zstd; unpack it, or use gzip")
        yield raw
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(Vetted(f"{path.name}: the gzip file is damaged or cut short")) from None
    except OSError as error:
        raise InputError(Vetted(f"{path}: cannot be read: {error.strerror}")) from None
    except InputError as error:
        raise InputError(Vetted(f"{path.name}: {error}")) from None


@contextmanager
def damaged_if_failing(problem: str) -> Iterator[None]:
    """Libraries fail on a damaged file in many ways, and their words may quote a value."""
    try:
        yield
    except Exception as error:
        raise error if isinstance(error, InputError) else InputError(problem) from None


def check_size(size: int, state: str = "") -> None:
    if size > MAX_FILE_BYTES:
        raise InputError(f"{state}it is over the file size limit of {MAX_FILE_BYTES >> 20} MiB")


def check_count(values: int, columns: int = 1) -> None:
    if values > MAX_VALUES:
        raise InputError(f"it is over the limit of {MAX_VALUES:,} values in a file")
    if columns > MAX_COLUMNS:
        raise InputError(f"it is over the limit of {MAX_COLUMNS:,} columns")


def check_lines(text: str, spare: int = 0) -> None:
    check_count(text.count("\n") + (text[-1:] != "\n") - text.count("\n\n") - spare)


def decode(raw: bytes, encoding: str | None) -> str:
    # As text the file may take four times the memory. The spare lines allow for a header.
    check_count(raw.count(b"\n") - raw.count(b"\n\n") - raw.count(b"\n\r\n") - 1000)
    try:
        text = as_text(raw, encoding)
    except UnicodeError:
        raise InputError("it is cut short, or needs another `encoding`") from None
    if text.startswith(("ÿþ", "þÿ", "ï»¿")):
        raise InputError("it is cut short, or not in the `encoding` that its first bytes name")
    if binary := _BINARY.search(text):
        row = text.count("\n", 0, binary.start()) + 1
        remedy = "if it is text, save it as UTF-8 or set `encoding`, such as utf-16-le or utf-16-be"
        raise InputError(f"row {row} holds binary data; {remedy}")
    text = text.replace("\0", "")
    # Text pasted from a Markdown page or a chat.
    return re.sub(r"\A```\w*(?=\n)|\n```\s*\Z", "", text) if text.startswith("```") else text


def lines_of(text: str) -> Iterator[str]:
    """Without holding them all."""
    for block in re.finditer(r"(?s).{1,99999}[^\n]*\n?", text):
        yield from block[0].removesuffix("\n").split("\n")
