"""Finds a pinned file in the cache, in ASSAY_MIRROR or at its sources, always by its hash."""

import gzip
import hashlib
import os
import zlib
from pathlib import Path

from fhe_assay.errors import ProvisionError, Unavailable
from fhe_assay.files import file_digest, write_atomically
from fhe_assay.provision import archives, cache
from fhe_assay.schema.sources import Dataset, PinnedFile, PypiSource, UrlSource


def fetch_dataset(dataset: Dataset) -> dict[str, Path]:
    return {name: fetch(name, pinned) for name, pinned in dataset.files.items()}


def fetch(name: str, pinned: PinnedFile) -> Path:
    """The cached file. The hash is its completion marker, so a damaged one is fetched again."""
    path = cache.area("downloads") / pinned.sha256[:16] / name
    if not _holds(path, pinned):
        with cache.entry_lock(path.parent):
            if not _holds(path, pinned):
                write_atomically(path, _obtain(name, pinned, path.parent.with_suffix(".part")))
    return path


def _holds(path: Path, pinned: PinnedFile) -> bool:
    return path.is_file() and file_digest(path) == pinned.sha256


def _obtain(name: str, pinned: PinnedFile, draft: Path) -> bytes:
    mirrored = _mirror_files()
    names = {name, *(_describe(source).rpartition("/")[2] for source in pinned.sources)}
    namesakes = [path for path in mirrored if path.name in names]
    for path in namesakes + [path for path in mirrored if path not in namesakes]:
        if _digest_of(path, pinned) == pinned.sha256:
            return _content(path.read_bytes(), pinned)
    failures = []
    for source in pinned.sources:
        try:
            content = _content(_from_source(source, draft), pinned)
        except Unavailable as error:
            failures.append(f"{_describe(source)}: {error}")
            continue
        _require_hash(_describe(source), hashlib.sha256(content).hexdigest(), pinned.sha256)
        return content
    for path in namesakes:
        _require_hash(f"{path.name} in ASSAY_MIRROR", _digest_of(path, pinned), pinned.sha256)
    raise Unavailable(
        f"{name} could not be fetched ({'; '.join(failures) or 'it has no source'}). Put the file "
        f"with SHA-256 {pinned.sha256} in a folder, and set ASSAY_MIRROR to that folder"
    )


def _from_source(source: UrlSource | PypiSource, draft: Path) -> bytes:
    from fhe_assay.provision.download import download  # Slow to import, and seldom needed.

    try:
        download(source, draft)
        if isinstance(source, UrlSource) or source.member is None:
            return draft.read_bytes()
        if source.archive_sha256:
            _require_hash(source.filename, file_digest(draft), source.archive_sha256)
        return archives.read_member(draft, source.member)
    finally:
        draft.unlink(missing_ok=True)


def _mirror_files() -> list[Path]:
    mirror = os.environ.get("ASSAY_MIRROR")
    found = Path(mirror).rglob("*") if mirror else ()
    return sorted(path for path in found if path.is_file() and os.access(path, os.R_OK))


def _digest_of(path: Path, pinned: PinnedFile) -> str:
    if pinned.gunzip and path.suffix == ".gz":
        return hashlib.sha256(_content(path.read_bytes(), pinned)).hexdigest()
    return file_digest(path)


def _content(raw: bytes, pinned: PinnedFile) -> bytes:
    try:
        return gzip.decompress(raw) if pinned.gunzip else raw
    except (OSError, EOFError, zlib.error):
        return raw  # Not compressed, or damaged: the hash decides.


def _require_hash(origin: str, found: str, wanted: str) -> None:
    if found != wanted:
        raise ProvisionError(
            f"{origin} has the wrong checksum: SHA-256 {found}, not the pinned {wanted}. "
            "It was not used; put the right file in the folder that ASSAY_MIRROR names"
        )


def _describe(source: UrlSource | PypiSource) -> str:
    if isinstance(source, UrlSource):
        return source.url
    return "/".join(filter(None, (f"PyPI {source.pypi}", source.filename, source.member)))
