"""Finds a pinned file in the cache, in ASSAY_MIRROR or at its sources, always by its hash."""

import gzip
import hashlib
import os
import sys
import zlib
from pathlib import Path

from fhe_assay.provision import archives, cache
from fhe_assay.schema.sources import Dataset, PinnedFile, PypiSource, UrlSource
from fhe_assay.system.errors import ProvisionError, Unavailable, without_credentials
from fhe_assay.system.files import file_digest, write_atomically


def fetch_dataset(dataset: Dataset) -> dict[str, Path]:
    return {name: fetch(name, pinned) for name, pinned in dataset.files.items()}


def fetch(name: str, pinned: PinnedFile) -> Path:
    """The cached file. The hash is its completion marker, so a damaged one is fetched again."""
    if found := cached(name, pinned):
        return found
    path = cache.area("downloads") / pinned.sha256[:16] / name
    with cache.entry_lock(path.parent):
        if not _holds(path, pinned):
            if path.exists():
                cache.report_repair(f"the cached {name} is damaged, and is fetched again")
            write_atomically(path, _obtain(name, pinned, path.parent.with_suffix(".part")))
    return path


def cached(name: str, pinned: PinnedFile) -> Path | None:
    shared = cache.prebuilt()
    folders = [cache.area("downloads"), *([shared / "downloads"] if shared else [])]
    paths = (folder / pinned.sha256[:16] / name for folder in folders)
    return next((path for path in paths if _holds(path, pinned)), None)


def mirrored(name: str, pinned: PinnedFile) -> Path | None:
    """The file under ASSAY_MIRROR, whatever it is called there."""
    likeliest_first = dict.fromkeys(_namesakes(name, pinned) + _mirror_files())
    return next((p for p in likeliest_first if _digest_of(p, pinned) == pinned.sha256), None)


def _holds(path: Path, pinned: PinnedFile) -> bool:
    return path.is_file() and file_digest(path) == pinned.sha256


def _obtain(name: str, pinned: PinnedFile, draft: Path) -> bytes:
    if path := mirrored(name, pinned):
        return _content(path.read_bytes(), pinned)
    failures, refusals = [], []
    for source in pinned.sources:
        try:
            content = _content(_from_source(source, draft), pinned)
            _require_hash(_describe(source), hashlib.sha256(content).hexdigest(), pinned.sha256)
        except Unavailable as error:
            failures.append(f"{_describe(source)}: {error}")
        except ProvisionError as error:
            print(error, file=sys.stderr)
            refusals.append(error)
        else:
            return content
    if refusals:
        raise refusals[0]
    for path in _namesakes(name, pinned):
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


def _namesakes(name: str, pinned: PinnedFile) -> list[Path]:
    names = {name, *(_describe(source).rpartition("/")[2] for source in pinned.sources)}
    return [path for path in _mirror_files() if path.name in names]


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
        return without_credentials(source.url)
    return "/".join(filter(None, (f"PyPI {source.pypi}", source.filename, source.member)))
