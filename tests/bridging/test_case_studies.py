"""The denylist and p-Impute, in the clear."""

import gzip

import numpy as np
import pytest

from fhe_assay.api import DataSpec, InputError
from fhe_assay.studies.bridging import p_impute
from fhe_assay.studies.bridging.bloom import Layout
from fhe_assay.studies.bridging.genotypes import read_panel

HEADER = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\tFORMAT\ta\tb\tc\n"


def record(*calls, alt="G", layout="GT"):
    return "\t".join(["20", "1", ".", "A", alt, ".", ".", ".", layout, *calls]) + "\n"


@pytest.mark.parametrize(("variant", "paper"), [("bridged", 9072), ("bit-level", 66152)])
def test_imputation_takes_the_multiplications_of_table_3(once, variant, paper):
    batch = once("model", variant, workload="imputation", queries=64)
    assert 8 * batch["multiplications"] == paper


def test_imputation_beats_guessing(once):
    found = once("model", "bridged-tuned", workload="imputation", ring_degree=4096)
    assert found["repeats"] == 64
    assert found["accuracy"] > found["untagged_accuracy"] + 0.1


def test_tables_do_not_depend_on_the_held_out_samples():
    reference, first, second = np.random.default_rng(0).integers(3, size=(3, 40, 50), dtype=np.int8)
    a, b = (p_impute.build_queries(reference, each, 5, 2, 10) for each in (first, second))
    assert (a.table == b.table).all()
    assert a.table.max() < 1 << p_impute.ENTRY_BITS


def test_a_panel_keeps_the_common_snps_that_every_sample_has(tmp_path):
    kept = record("0|0", "0/1", "1|1") + record("1|0:9", "0|0:7", "0|0:3", layout="GT:DP")
    dropped = [
        record("0|0", "0|0", "0|0"),
        record("0|1", "./.", "1|1"),
        record("0|1", "0/1/1", "1|1"),
        record("0|1", "0|1", "1|1", alt="GT"),
        record("0|1", "0|2", "1|1", alt="G,T"),
    ]
    path = tmp_path / "panel.vcf.gz"
    path.write_bytes(gzip.compress((HEADER + "".join(dropped) + kept).encode()))
    assert read_panel(path)[0].tolist() == [[0, 1, 2], [1, 0, 0]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (record("0|1"), "line 1: a VCF needs a tab-separated #CHROM line"),
        (HEADER + record("0|1"), "line 3: 10 columns, not 12"),
        (HEADER.replace("\tID", ""), "line 2: .*POS, ID, REF"),
        (HEADER, "no common SNP"),
        (HEADER + record("0|1", "0|0", "1|1"), "3 samples are too few"),
    ],
)
def test_a_faulty_panel_is_bad_input(start, tmp_path, text, message):
    (path := tmp_path / "panel.vcf").write_text(text)
    data = {"data": DataSpec(file=path.name), "files": {path.name: path}}
    with pytest.raises(InputError, match=message):
        start("model", "bridged", workload="imputation", **data)


def test_a_permuted_filter_answers_only_in_its_own_order():
    layout = Layout.holding(4000, 0.001, slots=256, slot_bits=16, hashes=6)
    names = [f"{number}.invalid" for number in range(4000)]
    order = np.roll(np.arange(layout.chunks), 1)
    permuted = layout.build(names)[order]
    assert layout.contains(permuted, order, names).all()
    assert layout.contains(permuted, np.arange(layout.chunks), names).mean() < 0.01
    assert layout.contains(permuted, order, [f"x{name}" for name in names]).mean() < 0.003


@pytest.mark.parametrize("variant", ["bit-level", "bridged", "bridged-tuned"])
def test_a_short_denylist_is_padded_and_says_so(once, tmp_path, variant):
    (path := tmp_path / "names.txt").write_text("# two names\n\nA.invalid\nb.invalid\na.invalid\n")
    data = {"data": DataSpec(file=path.name), "files": {path.name: path}}
    found = once("model", variant, workload="denylist", entries=9000, ring_degree=4096, **data)
    assert (found["input_count"], found["generated_names"], found["chunks"]) == (2, 8998, 3)
    assert found["input_left_out"] == 3
    assert found["members_found"] == 9000
    assert found["false_positive_ratio"] < 0.002


@pytest.mark.parametrize(("entries", "chunks", "bits"), [(100, 1, 1), (16000, 4, 2), (17000, 5, 3)])
def test_a_narrow_index_has_the_fewest_bits_that_number_the_chunks(once, entries, chunks, bits):
    sizes = {"entries": entries, "ring_degree": 4096, "narrow_index": True}
    found = once("model", "bridged", workload="denylist", **sizes)
    assert (found["chunks"], found["members_found"]) == (chunks, entries)
    assert found["multiplications"] == chunks**2 * (2 * bits - 1)
