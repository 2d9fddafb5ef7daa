"""Text from bytes, hashing, and writing that never leaves half a file."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

# Tables are no prose: given a sample to judge by, the library takes some valid UTF-8 for noise.
_FIRST_THAT_FITS: dict[str, Any] = {
    "cp_isolation": ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1"],
    "preemptive_behaviour": False,
    "steps": 1,
    "chunk_size": 1,
    "threshold": 10,
}


def as_text(raw: bytes, encoding: str | None = None) -> str:
    """With `\\n` line ends, and no byte-order marks. A wrong `encoding` may raise."""
    from charset_normalizer import from_bytes  # Most commands read no user's file.

    text = raw.decode(encoding) if encoding else str(from_bytes(raw, **_FIRST_THAT_FITS).best())
    # Files joined with `cat` keep their marks, exports pad with NUL, and DOS ends with Ctrl-Z.
    text = text.replace("\ufeff", "").rstrip("\0\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def write_atomically(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content.encode() if isinstance(content, str) else content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def file_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def value_digest(value: object) -> str:
    """A short hash of anything that JSON can hold, whatever the order of its keys."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
