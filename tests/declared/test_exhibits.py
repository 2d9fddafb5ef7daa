"""Declared tables and plots show each number in its place."""

import pytest
from declared_run import EXPERIMENT, planned

from fhe_assay.analysis.estimate import Estimate
from fhe_assay.exhibits.declared import Declared
from fhe_assay.exhibits.figure import plotted
from fhe_assay.system.errors import InputError

PAPER = (
    "published: [{of: ratio, source: Table 1, where: {variant: zinc}, by: ring_degree, "
    "values: {2^12: 0.4, 2^15: 0.3}}]"
)


def table(folder, keys, **more):
    return planned(folder, f"exhibits:\n  speed: {{{keys}}}", **more).table("speed")


def values(found):
    return [[c.value if isinstance(c, Estimate) else c for c in row.values()] for row in found.rows]


def lines(axes):
    named = (line for line in axes.lines if not line.get_label().startswith("_"))
    return {line.get_label(): line.get_xydata().tolist() for line in named}


def test_a_metric_is_enough(tmp_path):
    found = table(tmp_path, "metric: encrypt_cpu")
    assert found.columns == ["backend", "ring_degree", "vanilla", "zinc", "packed"]
    assert values(found) == [
        ["seal", 4096, 8, 4, 1],
        ["seal", 8192, 16, 10, 4],
        ["lattigo", 4096, 24, 6, 6],
        ["lattigo", 8192, 40, 10, 2],
    ]


def test_a_baseline_need_not_be_shown(tmp_path):
    keys = "metric: encrypt_cpu, baseline: vanilla, where: {variant: zinc, backend: seal}"
    found = table(tmp_path, f"{keys}, {PAPER}, labels: {{zinc: Zinc, ring_degree: N}}")
    ratio = "Zinc over vanilla"
    assert found.columns == ["backend", "N", "Zinc", ratio, f"{ratio}, published"]
    assert values(found) == [["seal", 4096, 4, 0.5, 0.4], ["seal", 8192, 10, 0.625, ""]]
    theirs = found.rows[0][f"{ratio}, published"]
    assert (theirs.basis, theirs.notes) == ("published", ("source: Table 1",))


def test_a_baseline_may_be_any_setting(tmp_path):
    keys = (
        "metric: [encrypt_cpu, upload_bytes], rows: [variant, threads], baseline: {threads: 1}, "
        "compare: speed-up, where: {backend: seal, ring_degree: 2^12, variant: zinc}"
    )
    found = table(tmp_path, keys, experiment=EXPERIMENT + "    threads: [1, 2]\n")
    assert found.columns[3:] == ["encrypt_cpu", "speed-up over threads=1", "upload_bytes"]
    assert values(found) == [["seal", "zinc", 1, 4, 1, 1000], ["seal", "zinc", 2, 2, 2, 1000]]


def test_a_failed_baseline_leaves_its_reason_and_no_ratio(tmp_path):
    changed = {("seal", 4096, "vanilla"): None}
    found = table(tmp_path, "metric: encrypt_cpu, baseline: vanilla", changed=changed)
    ratio = found.rows[0]["zinc over vanilla"]
    assert ratio.missing
    assert ratio.notes == ("failed: it crashed",)


def test_an_unknown_metric_is_never_a_blank(tmp_path):
    with pytest.raises(InputError, match=r"no record has this metric.*did you mean 'upload_bytes'"):
        table(tmp_path, "metric: upload")
    # A variant that never ran might have had it.
    changed = {("seal", degree, "packed"): None for degree in (4096, 8192)}
    (note,) = table(tmp_path, "metric: upload", changed=changed).rows[0]["zinc"].notes
    assert "did you mean 'upload_bytes'" in note


def test_lines_with_a_published_series_and_logarithmic_axes(tmp_path):
    keys = f"metric: encrypt_cpu, baseline: vanilla, {PAPER}, where: {{variant: zinc}}"
    found = table(tmp_path, f"{keys}, plot: lines, y: [encrypt_cpu, ratio], log: [x, y]")
    with plotted(Declared.plot, found) as figure:
        times, ratios = figure.axes
        assert (times.get_xscale(), times.get_yscale()) == ("log", "log")
        assert times.get_ylabel() == "encrypt_cpu (s)"
        assert lines(ratios) == {
            "seal": [[4096, 0.5], [8192, 0.625]],
            "lattigo": [[4096, 0.25], [8192, 0.25]],
            "in the paper (published)": [[4096, 0.4]],
        }


def test_bars_in_a_panel_for_each_backend(tmp_path):
    found = table(tmp_path, "metric: encrypt_cpu, plot: bars, panels: backend")
    with plotted(Declared.plot, found) as figure:
        heights = {a.get_title(): [bar.get_height() for bar in a.patches] for a in figure.axes}
        assert heights == {"seal": [8, 16, 4, 10, 1, 4], "lattigo": [24, 40, 6, 10, 6, 2]}
        assert [tick.get_text() for tick in figure.axes[0].get_xticklabels()] == ["4096", "8192"]


def test_parameters_that_move_together_make_one_line(tmp_path):
    experiment = (
        "study: mine\nexperiments:\n  - {workload: encrypt, backends: [seal], variants: [zinc],\n"
        "     points: [{ring_degree: 2^12, count: 1}, {ring_degree: 2^13, count: 2}]}\n"
    )
    keys = "metric: encrypt_cpu, plot: lines, x: ring_degree"
    with plotted(Declared.plot, table(tmp_path, keys, experiment=experiment)) as figure:
        assert lines(figure.axes[0]) == {"zinc": [[4096, 4], [8192, 10]]}


def test_a_setting_may_be_headed_like_a_result(tmp_path):
    found = table(tmp_path, "metric: encrypt_cpu, labels: {ring_degree: zinc}")
    assert (found.rows[0]["zinc (set)"], found.rows[0]["zinc"].value) == (4096, 4)
