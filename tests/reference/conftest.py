import pytest
from support import REPOSITORY

from fhe_assay.layout import RunPaths


@pytest.fixture
def reference():
    return RunPaths("reference", REPOSITORY)
