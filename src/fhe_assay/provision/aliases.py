"""Plain names for odd paths.

Makefiles, CMake lists, PATH and conda's compiler flags all split or re-read paths, so a build is
never shown a space, a quote or an accent: it gets a symbolic link with a plain name instead.
"""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from fhe_assay.system.errors import ProvisionError
from fhe_assay.system.files import value_digest

_PLAIN = re.compile(r"[A-Za-z0-9_./+-]*")


def private_folder() -> Path:
    """This user's alone. Not under TMPDIR, which varies while built files remember the path."""
    folder = Path(f"/tmp/fhe-assay-{os.getuid()}")
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if not stat.S_ISDIR(found.st_mode) or found.st_uid != os.getuid() or found.st_mode & 0o022:
        raise ProvisionError(f"{folder} is not a folder that only you can write to: remove it")
    return folder


def plain(path: Path) -> Path:
    """The same place under a plain name, which is the same in every process and after a reboot."""
    if _PLAIN.fullmatch(str(path)):
        return path
    # Only the odd part is replaced, so that `..` still leads to the folder's neighbours.
    odd = next(part for part in (path, *path.parents) if not _PLAIN.fullmatch(part.name))
    link = private_folder() / value_digest(str(odd))
    with suppress(FileExistsError):
        link.symlink_to(odd)
    return link / path.relative_to(odd)
