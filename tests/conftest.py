import pytest
from hypothesis import settings
from support import Sandbox

from fhe_assay.system.lifetime import collect_seldom

collect_seldom()

# Seeded, and indifferent to a busy machine.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Files with real backends take longest; started first, they leave no worker idle."""
    native = {item.path for item in items if item.get_closest_marker("native")}
    items.sort(key=lambda item: item.path not in native)


@pytest.fixture
def sandbox(tmp_path):
    """The real command with the toy study and a private cache."""
    return Sandbox(tmp_path)


@pytest.fixture
def real(tmp_path):
    """The real command with the user's cache, for tests of the real backends."""
    return Sandbox(tmp_path, toy=False)
