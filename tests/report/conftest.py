import pytest
from toy_run import copy_of, make_run


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """One run for all tests that only read it."""
    return make_run(tmp_path_factory.mktemp("drawn"))


@pytest.fixture
def undrawn(drawn, tmp_path):
    return copy_of(drawn, tmp_path)
