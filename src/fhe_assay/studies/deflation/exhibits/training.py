"""Logistic regression really trained under encryption, beside the same training in the clear."""

from fhe_assay.exhibits.api import Estimate, Label, Results, Table

_COLUMNS = {
    "test accuracy": "test_accuracy",
    "in the clear": "cleartext_accuracy",
    "weights' precision": "precision_bits",
    "encrypt": "encrypt_cpu",
    "upload": "upload_bytes",
    "server": "evaluate_cpu",
    "gradient steps": "function_cpu",
    "peak memory": "peak_memory",
}


def tabulate(results: Results) -> Table:
    rows: list[dict[str, Label | Estimate]] = [
        {
            "backend": row.backend,
            "images": row.params["images"],
            "log2 N": row.params["ring_degree"].bit_length() - 1,
            "steps": row.params["steps"],
            "batch": row.params["batch"],
            **{heading: row.metric(name) for heading, name in _COLUMNS.items()},
        }
        for row in results.select(workload="training")
    ]
    return Table(
        "Training on uploaded samples",
        "MNIST's threes against its eights, pooled to 14 by 14, with a cubic for the sigmoid. The "
        "server bootstraps each upload, and the weights between steps. Times are CPU time in all.",
        rows,
    )
