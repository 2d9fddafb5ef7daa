"""A cause travels as a typed field, from where it is known to where it is used."""

from dataclasses import replace

from fhe_assay.analysis.results import Results, Row
from fhe_assay.planning.expand import Place, experiment_cases
from fhe_assay.planning.jobs import make_job
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.running.recording import updated_record
from fhe_assay.schema.record import Case, VariantResult
from fhe_assay.schema.study import Experiment
from fhe_assay.studies.deflation.exhibits import libraries
from fhe_assay.workload import catalog


def test_a_record_tells_an_unoffered_variant_from_another_skip(tmp_path):
    params = {"function": "tanh", "domain": [-8, 8], "precision_bits": 22, "table_bits": 4}
    asked = Experiment(
        workload="lookup", backends=["model"], variants=["full", "haar"], params=params
    )
    place = Place(catalog.studies()["ripple"], tmp_path, "study.yaml", (), "quick")
    (candidate,) = experiment_cases(asked, place, Lineups({}), Options())
    job = make_job(replace(candidate, unoffered=("haar",)), asked.variants, {}, Options())
    found = updated_record(job, None, {}).variants
    assert {name: (result.status, result.unoffered) for name, result in found.items()} == {
        "full": ("skipped", False),
        "haar": ("skipped", True),
    }


def test_a_table_leaves_out_the_unoffered_whatever_the_reason_says():
    fixed = {"threads": 1, "rounds": 1, "long_once": False, "seed": 0, "sources": {}}
    params = catalog.workload("client").Params().model_dump()
    case = Case(study="s", workload="client", backends=["x"], variants=[], params=params, **fixed)
    skips = {
        "boost": VariantResult(status="skipped", reason="it has none", unoffered=True),
        "plain": VariantResult(status="skipped", reason="this CPU does not offer AVX2"),
    }
    rows = [Row("client", case, variant, result, None) for variant, result in skips.items()]
    assert libraries.tabulate(Results("r", "quick", "s", rows)).column("technique") == ["plain"]
