"""The study's own configuration, run on the model, against the paper's numbers."""

from collections import Counter

import pytest

from fhe_assay.studies.ripple.model import Lookup
from fhe_assay.studies.ripple.workloads.lookup import LookupParams
from fhe_assay.workload import catalog


def configured(file_name):
    configs = catalog.studies()["ripple"].configs
    return next(config for path, config in configs.items() if path.name == file_name)


@pytest.fixture(scope="module")
def table1():
    """Our mean errors, by the end of the claim's id, and the paper's."""
    ours = {}
    for point in configured("table1.yaml").experiments[0].points:
        params = LookupParams(**point)
        row = f"{params.function}-{24 if params.precision_bits == 16 else 32}"
        for variant in ("quantized", "haar", "bior", "bior-fused"):
            lookup = Lookup.build(params, variant, params.table_bits)
            ours[f"{row}-{variant}"] = lookup.errors(params.samples).mae
    whole_word = configured("table1.yaml").experiments[1]
    for point in whole_word.points:
        params = LookupParams(**whole_word.params, **point)
        lookup = Lookup.build(params, "quantized", params.table_bits)
        ours[f"{params.function}-24-quantized"] = lookup.errors(params.samples).mae
    claims = configured("table1-claims.yaml").claims[0].items
    return ours, {claim.id.removeprefix("table1-error-"): claim for claim in claims}


def test_40_errors_of_table1_reproduce_and_the_others_give_a_cause(table1):
    ours, claims = table1
    off = {cell for cell, claim in claims.items() if abs(ours[cell] / claim.published - 1) > 0.1}
    assert (len(claims), len(off)) == (42, 2)
    assert off == {cell for cell, claim in claims.items() if claim.cause or claim.not_run}


def test_bior_fused_is_more_accurate_than_the_papers_bior_in_every_row(table1):
    ours, claims = table1
    rows = [cell for cell in claims if cell.endswith("-bior")]
    assert len(rows) == 14
    assert all(ours[f"{cell}-fused"] < claims[cell].published for cell in rows)


def test_table2_and_the_applications_need_no_build(real):
    real.assay("run", "ripple/table2", "ripple/fig6", "--backend", "model", expect=0)
    claims = real.table("results/quick/claims.csv")
    cells = [c for c in claims if c["exhibit"] == "table2" and not c["id"].endswith("gain")]
    assert Counter(claim["verdict"] for claim in cells) == {"reproduced": 24}
    assert {row["value"] for row in real.summary(metric="input_count")} == {"274"}
    assert min(float(row["value"]) for row in real.summary(metric="accuracy")) == 1
    (skipped,) = real.summary(status="skipped")
    assert skipped["variant"] == "full"
    assert "GB of memory" in skipped["reason"]
