import gzip
import io

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from fhe_assay.readers import content, read_names, read_numbers
from fhe_assay.readers.columns import Column
from fhe_assay.schema.data import Layout
from fhe_assay.system.errors import InputError

CLEAN = "who,glucose,dose\nZoë,5.4,1\nBjörn,-6.25,2\nDan,1200.5,3\nEve,11,4\n"
VALUES = [5.4, -6.25, 1200.5, 11]
SEMICOLONS = CLEAN.replace(",", ";")


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


def short_name(value):
    """Archives hold the time of their making, and all workers must collect the same names."""
    return "bytes" if isinstance(value, bytes) else repr(value)[:30]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


def npy(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


def picture(image, kind="PNG"):
    stream = io.BytesIO()
    image.save(stream, kind)
    return stream.getvalue()


SHEET = [["who", "glucose"], ["a", 5.4], ["b", "-6,25"], ["c", 1200.5], ["d", 11]]
TABLES = {
    "clean": CLEAN,
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", " | "),
    "spaces": CLEAN.replace(",", "   "),
    "decimal commas": SEMICOLONS.replace(".", ","),
    "grouped thousands": SEMICOLONS.replace(".", ",").replace("1200", "1.200"),
    "spaced thousands": SEMICOLONS.replace(".", ",").replace("1200", "1\u202f200"),
    "quoted thousands": CLEAN.replace("1200.5", '"1,200.5"'),
    "Excel's hint": "sep=:\n" + CLEAN.replace(",", ":"),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "UTF-16": CLEAN.encode("utf-16"),
    "padded with NUL": CLEAN.replace(",", "\0\0,") + "\0\0",
    "Latin-1": CLEAN.encode("latin-1"),
    "Windows": CLEAN.replace("\n", "\r\n"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "title": "Readings, ward 3\n\n" + CLEAN,
    "title like the column": "Glucose,,\n" + CLEAN,
    "long title": "A; b\nExported 2024\nBy me\nUnit: mmol\nWard 3\nBed 4\n" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "case and spaces": CLEAN.replace("glucose", " GLUCOSE\u00a0"),
    "comments": "# made by a pump\n" + CLEAN + "# end, checked\n",
    "NumPy's header": "# " + CLEAN,
    "NumPy's header over spaces": "# " + CLEAN.replace(",", " "),
    "labels with #": CLEAN.replace("Dan", "#3"),
    "repeated header": CLEAN.replace("Dan", "who,glucose,dose\nDan"),
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "line break in a cell": CLEAN.replace("Dan", '"Dan\nJones"'),
    "minus sign": CLEAN.replace("-", "−"),
    "fenced": f"```csv\n{CLEAN}```\n",
    "gzip": gzip.compress(CLEAN.encode("utf-16"), mtime=0),
    "workbook": workbook(data=[["Readings"], [], *SHEET]),
    "second sheet": workbook(notes=[["read me"]], data=SHEET),
    "gzipped workbook": gzip.compress(workbook(data=SHEET), mtime=0),
    "one column": "Glucose\n5,4\n-6,25\n1200,5\n11\n",
}


@pytest.mark.parametrize("form", TABLES)
def test_each_form_of_a_table_gives_the_clean_values(saved, form):
    numbers = read_numbers(saved(TABLES[form]), Layout(column="glucose"))
    assert (numbers.values.tolist(), numbers.dropped) == (VALUES, 0)


@pytest.mark.parametrize(
    ("text", "layout", "values", "dropped"),
    [
        ("1\n2.5\n\n3e2", {}, [1, 2.5, 300], 0),
        ("7", {}, [7], 0),
        ("a;b\n20,69;152\n6,90;89\n", {"column": "b"}, [152, 89], 0),
        ("Weights\nkg\n1,5\n2,25\n", {}, [1.5, 2.25], 0),
        ("1,5\n2\n2,25\n", {}, [1.5, 2, 2.25], 0),
        ("1,5\n2,25\n", {"decimal": ","}, [1.5, 2.25], 0),
        ("1,5\n2,25\n", {"separator": "none"}, [1.5, 2.25], 0),
        ("1,5\n2,25\n", {"column": 2}, [5, 25], 0),
        ("a,b\n1,5\n2,25\n", {"column": "b"}, [5, 25], 0),
        ("1;5,5\n2;6,5\n", {"column": 2}, [5.5, 6.5], 0),
        ("1,5;5,5\n2,5;6,5\n", {"column": 2}, [5.5, 6.5], 0),
        ("1,\n2,\n", {}, [1, 2], 0),
        ("NA\n1\nn/a\n2\n", {}, [1, 2], 2),
        ("a,b\n1,NA\nx,\ny,4\nz\n", {"column": "b"}, [4], 3),
        ("a,b\n1,NA\n2,3\n", {"column": "a", "complete_rows": True}, [2], 1),
        ("a\n1\n-999\n-999.0\n<5\n", {"missing": [-999, "<5"]}, [1], 3),
        ("a\n1.234\n2.500\n", {}, [1.234, 2.5], 0),
        ("a;b\n1.234;1\n", {"column": "a", "decimal": ","}, [1234], 0),
        ("site,2020,2021\nx,1,2\ny,3,4\n", {"column": 2021}, [2, 4], 0),
        ("site,2020,2021\nx,1,2\ny,3,4\n", {"column": "2021"}, [2, 4], 0),
        ("a,b\nx,1\nTotal,1\n", {"column": "b", "last_row": 2}, [1], 0),
        ("run,7\na,b\n1,2\n3,4\n", {"column": 2, "header_row": 2}, [2, 4], 0),
        ("x,1\ny,2\n", {"column": 2}, [1, 2], 0),
        ("x,\ny,2\nz,3\n", {"column": 2, "header_row": 0}, [2, 3], 1),
        ("x,NA\ny,2\nz,3\n", {"column": 2}, [2, 3], 1),
        ("a,A\n1,2\n", {"column": "A"}, [2], 0),
        ("вес\n1\n".encode("cp1251"), {"column": "Вес", "encoding": "cp1251"}, [1], 0),
        (npy(np.array([[1, 2], [3, np.nan]])), {}, [1, 2, 3], 1),
        (gzip.compress(npy(np.array([[1, 2], [3, 4]], ">i2"))), {"column": 2}, [2, 4], 0),
        (picture(Image.fromarray(np.array([[0, 9], [7, 255]], "u1"))), {}, [0, 9, 7, 255], 0),
        (picture(Image.fromarray(np.array([[300, 65535]], "u2"))), {}, [300, 65535], 0),
        (picture(Image.new("RGBA", (1, 1), (1, 2, 3, 255))), {}, [1, 2, 3], 0),
        (picture(Image.new("RGB", (2, 1), (9, 9, 9)), "BMP"), {}, [9, 9], 0),
        (picture(Image.new("RGB", (1, 1), (1, 2, 3)).quantize(), "GIF"), {}, [1, 2, 3], 0),
        (workbook(a=[[1], [2]], b=[[3]]), {"sheet": "B"}, [3], 0),
    ],
    ids=short_name,
)
def test_values_and_dropped_cells(saved, text, layout, values, dropped):
    numbers = read_numbers(saved(text), Layout(**layout))
    assert (numbers.values.tolist(), numbers.dropped) == (values, dropped)


@pytest.mark.parametrize(
    ("text", "layout", "words"),
    [
        ("a;b\n1;2\n1.234;2\n", {"column": "a"}, ["row 3", "1.234 or 1234", "`decimal"]),
        ('a\n"1,234"\n', {}, ["row 2", "`decimal"]),
        ("a;b\n1.5;1\n2,5;1\n", {"column": "a"}, ["row 3", "'2,5'", "decimal mark"]),
        ("1,5\n2,5\n", {}, ["one number or several", "`separator"]),
        ("a,b\n1,5,2\n3,4\n5,6\n", {"column": "b"}, ["row 2 has 3 cells", "`separator`"]),
        (CLEAN, {}, ["3 columns", "`column`", "glucose"]),
        (CLEAN, {"column": "glucoze"}, ["row 1", "did you mean 'glucose'"]),
        (CLEAN, {"column": 9}, ["no column 9"]),
        ("1,2,3\n4,5,6\n", {"column": "a"}, ["no header", "1 to 3"]),
        ("a,a\n1,2\n", {"column": "a"}, ["columns 1 and 2"]),
        (CLEAN.replace("11", "high"), {"column": "glucose"}, ["row 5", "'high'", "`missing`"]),
        (CLEAN + "Total,9,9\n", {"column": "glucose"}, ["row 6", "`last_row: 5`"]),
        (CLEAN.replace("Björn", '"Björn'), {"column": "dose"}, ["row 3", "quotation mark"]),
        ("site,2020,2021\nx,1,2\n", {"column": 2}, ["`header_row: 1`", "`header_row: 0`"]),
        ("0,1,2\n5,1,2\n", {"column": 2}, ["`header_row: 1`"]),
        ("12x\n1\n2\n", {}, ["row 1", "'12x'", "`header_row`"]),
        ("1\n1e999\n", {}, ["row 2", "1e999"]),
        ("1\n1_0\n", {}, ["row 2"]),
        ("a\nNA\n", {}, ["no numbers", "missing"]),
        ("", {}, ["no data"]),
        (b"1\n\x00\x01\x02", {}, ["row 2", "binary"]),
        (gzip.compress(b"1\n" * 99, mtime=0)[:-9], {}, ["gzip", "cut short"]),
        (workbook(a=[[1]], b=[[2]]), {}, ["`sheet`", "a, b"]),
        (workbook(a=[[1]])[:-40], {}, ["damaged"]),
        (npy(np.array([1, np.inf])), {}, ["index [1]", "infinite"]),
        (npy(np.array([{}])), {}, ["object"]),
        (npy(np.arange(9))[:-8], {}, ["cut short"]),
        (npy(np.arange(9)), {"column": "a"}, ["no column 'a'"]),
        (picture(Image.new("L", (99, 99)))[:50], {}, ["image"]),
    ],
    ids=short_name,
)
def test_a_doubtful_file_is_refused_with_its_cause(saved, text, layout, words):
    with pytest.raises(InputError) as refusal:
        read_numbers(saved(text), Layout(**layout, public=True))
    assert all(word in str(refusal.value) for word in words), refusal.value


@settings(max_examples=150)
@given(
    st.lists(st.tuples(*[st.floats(-1e9, 1e9) | st.integers(-9999, 9999)] * 2), min_size=1),
    st.sampled_from([",.", ";.", ";,", "\t.", "\t,", "|,"]),
)
def test_a_table_is_never_misread(tmp_path_factory, rows, style):
    separator, decimal = style
    lines = [separator.join(repr(x).replace(".", decimal) for x in row) for row in rows]
    path = tmp_path_factory.getbasetemp() / "drawn"
    path.write_text("\n".join([f"a{separator}b", *lines]))
    try:
        values = read_numbers(path, Layout(column="b")).values
    except InputError as error:
        assert "set `decimal" in str(error)
        values = read_numbers(path, Layout(column="b", decimal=decimal)).values
    assert values.tolist() == [row[1] for row in rows]


@settings(max_examples=300)
@given(st.text('ab12,;.\t "#\n\r-e', max_size=40), st.sampled_from([None, "a", 1, 2]))
def test_any_text_gives_numbers_or_a_refusal(tmp_path_factory, text, column):
    path = tmp_path_factory.getbasetemp() / "drawn"
    path.write_bytes(text.encode())
    try:
        assert np.isfinite(read_numbers(path, Layout(column=column)).values).all()
    except InputError as error:
        assert str(error).startswith("drawn: ")


def test_columns_stay_aligned():
    table = b"kind,mass\nAdelie,NA\nNA,3\n"
    assert Column(table, Layout(column="Kind")).cells == ["Adelie", ""]
    assert np.array_equal(Column(table, Layout(column="mass")).numbers(), [np.nan, 3], True)


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("# list\n\nA.invalid \r\nbü.invalid # new\na.invalid".encode("utf-16"), {}),
        ("0.0.0.0 a.invalid\n127.0.0.1\tbu\u0308.invalid\n", {}),
        ('name\n"a.invalid",\n"bü.invalid"\n', {"header_row": 1}),
        ("seen;Name\n1;a.invalid\n2;bü.invalid\n", {"column": "name"}),
    ],
)
def test_names(saved, text, layout):
    assert read_names(saved(text), Layout(**layout))[0] == ["a.invalid", "bü.invalid"]


def test_a_table_of_names_needs_its_column_and_no_name_is_shown(saved):
    with pytest.raises(InputError, match="row 1 has several cells; set `column`") as refusal:
        read_names(saved("a.invalid,1\n"))
    assert "a.invalid" not in str(refusal.value)


def test_a_file_past_the_size_limit_is_refused_unread(tmp_path):
    with (path := tmp_path / "sparse").open("wb") as stream:
        stream.truncate(content.MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="file size limit of 256 MiB"):
        read_numbers(path)


@pytest.mark.parametrize(
    "packed",
    [gzip.compress(b"1\n" * 2**20, mtime=0), workbook(a=[["x" * 30_000]])],
    ids=["gzip", "xlsx"],
)
def test_the_size_limit_holds_after_unpacking(saved, monkeypatch, packed):
    monkeypatch.setattr(content, "MAX_FILE_BYTES", 20_000)
    with pytest.raises(InputError, match="unpacked, it is over the file size limit"):
        read_numbers(saved(packed))


@pytest.mark.parametrize(
    "text",
    ["1\n2\n3\n4\n", npy(np.ones(4)), picture(Image.new("L", (2, 2)))],
    ids=["text", "npy", "image"],
)
def test_the_limit_on_values(saved, monkeypatch, text):
    monkeypatch.setattr(content, "MAX_VALUES", 3)
    with pytest.raises(InputError, match="limit of 3 values"):
        read_numbers(saved(text))
