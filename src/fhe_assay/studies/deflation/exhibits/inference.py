"""ResNet-20 on an encrypted image: its answers, and where the server's time goes."""

from fhe_assay.exhibits.api import Figure, Results, Table, add_legend, draw_bars
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.exhibits._panels import Cells, cell, finding

_ANSWERS = {
    "error": "max_error",
    "allowed": "allowed_error",
    "classified as in the clear": "class_as_clear",
    "accuracy in the clear": "cleartext_accuracy",
    "with true ReLU": "relu_accuracy",
}
_COSTS = {"upload": "upload_bytes", "evaluation keys": "key_bytes", "peak memory": "peak_memory"}
_STAGES = {"bootstraps": "refresh_cpu", "activations": "activation_cpu", "matrices": "linear_cpu"}
_OVERHEAD = "upload and answer"


def tabulate(results: Results) -> Table:
    rows: list[Cells] = []
    for row in results.select(workload="inference"):
        metrics = _ANSWERS | _COSTS | {"server": "evaluate_cpu"} | _STAGES
        rows.append(
            {
                "backend": row.backend,
                "technique": row.variant,
                "log2 N": row.params["ring_degree"].bit_length() - 1,
                "blocks": row.params["blocks"],
                **{heading: row.metric(name) for heading, name in metrics.items()},
                _OVERHEAD: _costs.overhead(results.select(case=row.case_id, variant=row.variant)),
            }
        )
    worst = max(rows, key=lambda row: cell([row], "error").value, default={})
    words = "Against the same network in the clear, the largest error of an output is {:.2g}"
    return Table(
        "ResNet-20 on an encrypted image",
        finding(words, cell([worst], "error"))
        + "CIFAR-10, with a polynomial for ReLU and a bootstrap between layers. Times are CPU "
        "time for one image. Every variant runs the same network, so the technique's own cost is "
        f"'{_OVERHEAD}'.",
        rows,
        ["Only the whole network on a whole image classifies. Accuracy is on 100 images."],
    )


def plot(table: Table, figure: Figure) -> None:
    axes = figure.subplots()
    stages = [*_STAGES, _OVERHEAD]
    series = {str(row["technique"]): [cell([row], each) for each in stages] for row in table.rows}
    draw_bars(axes, stages, series)
    axes.set(ylabel="CPU time (s)")
    add_legend(figure)
