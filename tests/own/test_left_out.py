"""Nothing is misread in silence: a reader says what it left out, or how to settle a doubt."""

import gzip
import re
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fhe_assay.readers import content, read_names, read_numbers
from fhe_assay.schema.data import DataSpec, Layout
from fhe_assay.schema.study import StudyFile
from fhe_assay.schema.yaml_file import load, parse_yaml
from fhe_assay.studies.bridging.genotypes import read_panel
from fhe_assay.system.errors import InputError
from fhe_assay.system.files import as_text

TABLE = "ward,mass\nE,14\nF,25\nG,39\n"
MASSES = [14, 25, 39]
VCF = "##fileformat=VCFv4.4\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\tp\tq\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        read_panel.cache_clear()
        return path

    return save


def site(*calls, status="PASS", alt="T"):
    return "\t".join(["7", "5", ".", "C", alt, ".", status, ".", "GT", *calls]) + "\n"


def png(width, height, depth, rows):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, 2, 0, 0, 0)
    parts = (header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, parts))


@pytest.mark.parametrize(
    ("text", "column", "readings"),
    [
        (TABLE + "Mean,26\nSD,12.53\n", "mass", [MASSES, MASSES, [*MASSES, 26, 12.53]]),
        (TABLE + "Min,14\nMax,39\n", "mass", [MASSES, MASSES, [*MASSES, 14, 39]]),
        (TABLE + "Total (n=3),78\n", "mass", [MASSES, MASSES, [*MASSES, 78]]),
        (TABLE + "Yhteensä,78\n", "mass", [MASSES, MASSES, [*MASSES, 78]]),
        (TABLE + "Total,78\nSource: us,\n", "mass", [MASSES, MASSES, [*MASSES, 78]]),
        ("n,ward,mass\n1,E,14\n2,F,25\n,Total,39\n", "mass", [[14, 25], [14, 25], MASSES]),
        ("ward,mass\nE,14\nF,25\n,39\n", "mass", [[14, 25], [14, 25], MASSES]),
        ("ward,mass\nTotal,39\nE,14\nF,25\n", "mass", [[14, 25], [39, 14, 25]]),
        ("w,m\nE,1\nF,2\nEast total,3\nG,9\n", "m", [[1, 2], [1, 2, 9], [1, 2, 3, 9]]),
        (TABLE + "#H,7\n", "mass", [MASSES, [*MASSES, 7]]),
        ("w,level,mass,note\nE,1,14,ok\nF, old,2,25,\nG,3,39,ok\n", "mass", [[14, 39]]),
        ("ward,mass\nname,kg\nE,14\n", "mass", [[14]]),
        ("k,1,2,3\ne,1.5,2.5,3.5\nf,4.5,5.5,6.5\n", 4, [[3.5, 6.5], [3, 3.5, 6.5]]),
        ("site,2020\ne,14\nf,25\n", 2, [[14, 25], [2020, 14, 25]]),
        ('mass\n"1,400"\n', "mass", [[1400], [1.4]]),
    ],
)
def test_each_way_to_settle_a_doubt_works(saved, text, column, readings):
    path = saved(text)
    with pytest.raises(InputError) as refusal:
        read_numbers(path, Layout(column=column))
    ways = [parse_yaml(way, "") for way in re.findall(r"`(\w+: .*?)`", str(refusal.value))]
    found = [read_numbers(path, Layout(column=column, **way)) for way in ways]
    assert [numbers.values.tolist() for numbers in found] == readings
    for way, numbers in zip(ways, found, strict=True):
        assert bool(numbers.remarks.left_out) == bool({"last_row", "skip_rows"} & way.keys())


@pytest.mark.parametrize(
    ("text", "column", "values", "said"),
    [
        (TABLE, "mass", MASSES, ""),
        (TABLE.replace("F", "# weighed, 2023\nF"), "mass", MASSES, r".*comments.*: 1 \(row 3\)."),
        ('Title\nward,mass\n"E\ne",14\n\nF,25\n', "mass", [14, 25], r".*blank.*row 5.*row 1\)."),
        (",0\n0,1.5\n1,2.5\n", 2, [1.5, 2.5], ""),
        (",0\n0,1.5\n1,2.5\n", "0", [1.5, 2.5], ""),
        ("#1,14\nF,25\n", 2, [14, 25], r"Read as data, since no header .*\(row 1\)."),
        ("tag,mass\n#red,14\n#blue,25\n", "mass", [14, 25], ""),
        ("id\n9007199254740993\n5\n", None, [2**53, 5], "Rounded .*: 1."),
        ("w,mass,note\nE,14,ok\nF,25\n", "mass", [14, 25], r"Short rows.*\(row 3\)."),
        ("w,mass\nE,14,\nF,25\nG,39\n", "mass", MASSES, ""),
        ("14\n25\n39\n78\n", None, [*MASSES, 78], r"Used, but may sum up .*\(row 4\)."),
        (TABLE.replace("F", "Total"), "mass", MASSES, r"Used, but may sum up .*\(row 3\)."),
        (TABLE.replace("E", "Wales,78\nE"), "mass", [78, *MASSES], r"Used, but .*\(row 2\)."),
        ("# t mass\n0.5 14\n1.5 25\n", "mass", [14, 25], ""),
        ("# t mass\n0.5 14\n1.5 25\n", "t", [0.5, 1.5], ""),
        (TABLE + "Max,20\nSD,7\nTotal protein,5\n", "mass", [*MASSES, 20, 7, 5], ""),
        ("n,grade,m\n1,good,1\n2,average,3\n3,average,2\n", "m", [1, 3, 2], ""),
    ],
)
def test_what_is_left_out_or_assumed_is_said(saved, text, column, values, said):
    numbers = read_numbers(saved(text), Layout(column=column))
    assert numbers.values.tolist() == values
    assert re.fullmatch(said, str(numbers.remarks))


def test_a_position_that_is_another_columns_name_is_refused(saved):
    path = saved("k,1,2\ne,1.5,2.5\n")
    with pytest.raises(InputError, match='`column: "2"`'):
        read_numbers(path, Layout(column=2, header_row=1))
    assert read_numbers(path, Layout(column="2", header_row=1)).values.tolist() == [2.5]


def test_rows_keep_their_place_across_the_parsers_chunks(saved, monkeypatch):
    monkeypatch.setattr("fhe_assay.readers.delimited._CELLS_AT_ONCE", 9)
    rows = "".join(f'"a\nb",{i}{",x" * (i % 2)}\n' + "\n" * (i % 7) for i in range(300))
    numbers = read_numbers(saved("w,m,note\n" + rows), Layout(column="m"))
    assert numbers.values.tolist() == list(range(300))


def test_deep_colour_is_not_cut_to_8_bits(saved):
    assert read_numbers(saved(png(1, 1, 8, b"\0\1\2\3"))).values.tolist() == [1, 2, 3]
    with pytest.raises(InputError, match=r"depth; save them as \.npy"):
        read_numbers(saved(png(1, 1, 16, b"\0" + struct.pack(">3H", 700, 8000, 65000))))


@pytest.mark.parametrize(
    "text",
    [
        "a,b\n1,2\nx,secret\n",
        "a;b\nx;731.913\n",
        "a,b\nx,secret,731\ny,2\nz,3\n",
        "secret,secret too\nx,y\n",
        "a,b\nx,731\nTotal secret,913\nTotal,1644\n",
        "a,b\nx,1\n#secret,731\n",
        "731 secret\n1\n2\n",
        "731,913\n1,5\n",
    ],
)
@pytest.mark.parametrize("column", [None, "b"])
def test_no_refusal_quotes_private_data(saved, text, column):
    with pytest.raises(InputError) as refusal:
        read_numbers(saved(text), DataSpec(file="data", column=column))
    assert not re.search("secret|731|913", str(refusal.value))


@pytest.mark.parametrize("origin", [{"file": "data", "public": True}, {"dataset": "built-in"}])
def test_a_refusal_quotes_public_data(saved, origin):
    with pytest.raises(InputError, match="row 2: 'heavy'"):
        read_numbers(saved("1\nheavy\n"), DataSpec(**origin))


@settings(max_examples=100)
@given(st.text("ab1<+,\n№é−体±", max_size=12), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_short_unicode_text_is_never_taken_for_another_encoding(text, encoding):
    assert as_text(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_unmarked_utf_16_needs_its_encoding(saved, encoding):
    path = saved("a.test\n中文.test\n".encode(encoding))
    with pytest.raises(InputError, match=f"row 1 .*`encoding`.*{encoding}"):
        read_names(path)
    assert read_names(path, Layout(encoding=encoding))[0] == ["a.test", "中文.test"]


def test_a_hosts_file_gives_every_name_and_no_address(saved):
    lines = ["# mine", "0.0.0.0 a.test b.test\tc.test", ":: a.test", "fe80::1%lo0 d.test # new"]
    names, remarks = read_names(saved("\n".join(lines)))
    assert names == ["a.test", "b.test", "c.test", "d.test"]
    assert re.fullmatch(r".*comments.*: 1 \(row 1\). .*repeated names: 1.", str(remarks))


def test_a_vcf_says_which_records_it_left_out(saved, capfd):
    kept = site("0|1", "1/1") + site("|0|1", "/0/0")
    others = site("0", "1") + site("0|1", "0|0", status="q10") + site("./.", "0|1")
    others += site("0|0", "0|0") + site("0|1", "0|0", alt="TA")
    panel, remarks = read_panel(saved(VCF + kept + others))
    assert (panel.tolist(), panel.dtype, remarks.left_out) == ([[1, 2], [1, 0]], np.int8, 5)
    reasons = ["haploid", "FILTER", "missing", "rare", "no biallelic"]
    for row, reason in enumerate(reasons, 5):
        assert re.search(rf"{reason}[^.]*: 1 \(row {row}\)", str(remarks))
    assert capfd.readouterr().err == ""


def test_a_damaged_call_is_named_by_its_line_alone(saved, capfd):
    with pytest.raises(InputError, match=r"line 4 is not a valid VCF record$"):
        read_panel(saved(VCF + site("0|1", "1/1") + site("secret", "0|0")))
    assert capfd.readouterr().err == ""


def test_input_past_a_limit_is_refused_before_it_is_parsed(saved, monkeypatch):
    monkeypatch.setattr("pandas.read_csv", None)
    with pytest.raises(InputError, match="limit of 20,000,000 values"):
        read_numbers(saved(gzip.compress(b"4\n" * 20_001_000, 1)))
    with pytest.raises(InputError, match="limit of 100,000 columns"):
        read_numbers(saved("1;" * 100_001), Layout(column=1))
    for side in (3_000, 90_000):
        with pytest.raises(InputError, match="limit of 20,000,000 values"):
            read_numbers(saved(png(side, side, 8, b"")))
    monkeypatch.setattr(content, "MAX_VALUES", 3)
    with pytest.raises(InputError, match="limit of 3 values"):
        read_panel(saved(VCF + site("0|1", "1/1") * 2))
    with pytest.raises(InputError, match="limit of 3 values"):
        read_names(saved("a\nb\nc\nd\n"))


def test_a_header_does_not_count_against_the_limit(saved, monkeypatch):
    monkeypatch.setattr(content, "MAX_VALUES", 3)
    assert read_numbers(saved(TABLE), Layout(column="mass")).values.tolist() == MASSES


def test_advice_takes_the_key_that_a_refusal_asks_for(desk, saved):
    study = desk.work / "study.yaml"
    asked = ("upload", "--data", saved(TABLE + "Total,78\n"), "--column", "mass")
    with pytest.raises(InputError, match=r"(?s)`skip_rows: \[5\]`.*--read"):
        desk.json(*asked, "--bandwidth", "1MB/s")
    answer = desk.json(*asked, "--bandwidth", "1MB/s", "--read", "skip_rows: [5]", "--write", study)
    assert (answer["question"]["values"], answer["question"]["largest"]) == (3, 39)
    assert load(StudyFile, study).experiments[0].data.skip_rows == (5,)
