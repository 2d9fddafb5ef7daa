"""The bytes of a file, unpacked and within the size limit."""

import gzip
import zlib
from pathlib import Path

from fhe_assay.errors import InputError

MAX_FILE_BYTES = 256 * 2**20
MAX_VALUES = 20_000_000

_OTHER_PACKERS = {b"BZh91AY": "bzip2", b"\xfd7zXZ": "xz", b"\x28\xb5\x2f\xfd": "zstd"}
_CHUNK_BYTES = 2**20


def refusal(path: Path, problem: str) -> InputError:
    return InputError(f"{path.name}: {problem}")


def check_size(path: Path, size: int, state: str = "") -> None:
    if size > MAX_FILE_BYTES:
        raise refusal(path, f"{state}it is over the file size limit of {MAX_FILE_BYTES >> 20} MiB")


def check_count(path: Path, count: int) -> None:
    if count > MAX_VALUES:
        raise refusal(path, f"it is over the limit of {MAX_VALUES:,} values in a file")


def read_bytes(path: Path) -> bytes:
    """Gzip is known by content, so a file's name never decides how it is read."""
    try:
        if path.exists() and not path.is_file():
            raise refusal(path, "it is a folder or a device, not a file")
        check_size(path, path.stat().st_size)
        raw = path.read_bytes()
        if raw.startswith(b"\x1f\x8b"):
            raw = _gunzip(path)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise refusal(path, f"the gzip file is damaged or cut short ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    for magic, packer in _OTHER_PACKERS.items():
        if raw.startswith(magic):
            raise refusal(path, f"it is packed with {packer}; unpack it, or use gzip")
    return raw


def _gunzip(path: Path) -> bytes:
    chunks: list[bytes] = []
    with gzip.open(path) as packed:
        while chunk := packed.read(_CHUNK_BYTES):
            check_size(path, len(chunks) * _CHUNK_BYTES + len(chunk), "unpacked, ")
            chunks.append(chunk)
    return b"".join(chunks)
