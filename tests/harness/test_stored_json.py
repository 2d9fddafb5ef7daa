"""Stored files are small, and lose nothing by it."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from fhe_assay.records import store
from fhe_assay.records.json_text import json_text
from fhe_assay.schema.record import Series

VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(VALUES)
def test_any_value_reads_back(value):
    assert json.loads(json_text(value)) == value


def test_a_metric_takes_one_line():
    record = {"variants": {"zinc": {"metrics": {"mae": {"samples": [[0.1, 0.2], [0.3]]}}}}}
    assert json_text(record).splitlines()[-1] == '"mae":{"samples":[[0.1,0.2],[0.3]]}}}}}'


def test_a_series_stores_its_basis_and_only_the_options_that_are_set(tmp_path):
    path = tmp_path / "series.json"
    plain = {"samples": [[1 / 3]], "unit": "", "basis": "measured"}
    for fields in (plain, plain | {"combine": "max", "note": "scaled up"}):
        store.write(path, Series(**fields))
        assert json.loads(path.read_text()) == fields
        assert store.read(Series, path) == Series(**fields)
