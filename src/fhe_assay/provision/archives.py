"""Reads tar and zip files; a member that points outside its folder is refused."""

import posixpath
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from fhe_assay.system.errors import ProvisionError


def read_member(archive: Path, member: str) -> bytes:
    for _, content, _ in _files(archive, PurePosixPath(member)):
        return content
    raise ProvisionError(f"{archive.name} holds no file {member}")


def unpack(archive: Path, folder: str, target: Path) -> None:
    """Write the regular files under `folder` of the archive into `target`."""
    count = 0
    for relative, content, executable in _files(archive, PurePosixPath(folder)):
        path = target / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
        path.chmod(0o755 if executable else 0o644)
        count += 1
    if not count:
        raise ProvisionError(f"{archive.name} holds no folder {folder}")


def _files(archive: Path, under: PurePosixPath) -> Iterator[tuple[PurePosixPath, bytes, bool]]:
    try:
        yield from _members(archive, under)
    except (tarfile.TarError, zipfile.BadZipFile, EOFError, zlib.error) as error:
        raise ProvisionError(f"{archive.name} is not a whole archive: {error}") from None


def _members(archive: Path, under: PurePosixPath) -> Iterator[tuple[PurePosixPath, bytes, bool]]:
    def require_inside(name: str, target: str) -> None:
        path = PurePosixPath(target)
        if path.is_absolute() or ".." in path.parts:
            raise ProvisionError(f"{archive.name} is refused: '{name}' points outside its folder")

    def wanted(name: str) -> PurePosixPath | None:
        require_inside(name, name)
        path = PurePosixPath(name)
        return path.relative_to(under) if path.is_relative_to(under) else None

    if tarfile.is_tarfile(archive):
        with tarfile.open(archive) as tar:
            for member in tar:
                relative = wanted(member.name)
                if relative is not None and (member.issym() or member.islnk()):
                    start = posixpath.dirname(member.name) if member.issym() else ""
                    target = posixpath.normpath(posixpath.join(start, member.linkname))
                    require_inside(member.name, target)
                if relative is not None and member.isfile() and (data := tar.extractfile(member)):
                    yield relative, data.read(), bool(member.mode & 0o100)
    elif zipfile.is_zipfile(archive):
        with zipfile.ZipFile(archive) as zipped:
            for info in zipped.infolist():
                relative = wanted(info.filename)
                if relative is not None and not info.is_dir():
                    yield relative, zipped.read(info), bool(info.external_attr >> 16 & 0o100)
    else:
        raise ProvisionError(f"{archive.name} is neither a tar nor a zip file")
