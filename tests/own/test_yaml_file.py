import pytest

from fhe_assay.schema.yaml_file import MAX_BYTES, dump_yaml, parse_scalar, read_yaml
from fhe_assay.system.errors import InputError


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "study.yaml").write_bytes(text.encode(encoding))
        return read_yaml(path)

    return read


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1e-4", 0.0001),
        ("2^15", 32768),
        ("2**16 + 1", 65537),
        ("-2^-3", -0.125),
        ("010", 10),
        ("1_000", 1000),
        ("no", "no"),
        ("2024-01-01", "2024-01-01"),
        ("2^x", "2^x"),
    ],
)
def test_scalars_are_read_alike_in_files_and_options(read, text, value):
    for found in (read(f"key: {text}")["key"], parse_scalar(text)):
        assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_encodings(read, encoding):
    assert read("title: Zoë\r\nn: 1\r\n", encoding) == {"title": "Zoë", "n": 1}


def test_unmarked_utf_16_is_refused(read):
    with pytest.raises(InputError, match="no byte-order mark; save as UTF-8"):
        read("title: 体重\n", "utf-16-le")


def test_a_merged_key_may_be_overridden_at_any_depth(read):
    text = "a: &a {x: 1}\nb: [[&b {<<: *a, x: 2}]]\nc: {<<: *b, y: x}"
    assert read(text)["c"] == {"x": 2, "y": "x"}


ALIASES = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a:\n  b: [1]\n  'b': 2", "line 3: the key 'b' is repeated"),
        ("a:\n\tb: 1", "line 2: indent with spaces"),
        ("a:\u00a01\nb: 2", "line 1: replace its no-break"),
        ("```yaml\na: 1\n```", "line 1: remove the ``` lines"),
        ("[" * 100_000, "limit of 50 levels"),
        (ALIASES, "limit of 1,000,000 values"),
        ("&a [*a]", "limit of 1,000,000 values"),
        ("#" * (MAX_BYTES + 1), "size limit of 4 MiB"),
        ("a: 0^-1", "not valid YAML"),
    ],
    ids=lambda text: text[:20],
)
def test_refusals(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def test_what_is_written_reads_back(read):
    content = {"text": ["1e-4", "2^3", "010", "", "a: #b", "é"], "numbers": [1e-5, 1e22, 3, True]}
    assert read(dump_yaml(content)) == content
