import importlib

import pytest

from fhe_assay.system import releases
from fhe_assay.workload import imports, sources


@pytest.fixture
def forget():
    """A process reads each source once; this makes it a new one."""

    def clear():
        importlib.invalidate_caches()
        for module in (releases, imports, sources):
            for value in vars(module).values():
                getattr(value, "cache_clear", lambda: None)()

    yield clear
    clear()


@pytest.fixture
def write():
    """Lay out files by their paths; None deletes one."""

    def lay_out(root, files):
        for name, text in files.items():
            path = root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.unlink(missing_ok=True)
            if text is not None:
                path.write_text(text)

    return lay_out
