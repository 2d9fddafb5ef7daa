import pytest
from support import REPOSITORY

from fhe_assay.records.paths import RunPaths


@pytest.fixture
def reference():
    return RunPaths("reference", REPOSITORY)
