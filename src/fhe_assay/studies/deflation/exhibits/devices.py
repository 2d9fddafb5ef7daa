"""Round trips in which a simulated device is the client of a real server."""

from fhe_assay.exhibits.api import Results, Table
from fhe_assay.studies.deflation.exhibits import _core

COLUMNS = {
    "upload": "upload_bytes",
    "download": "download_bytes",
    "mean error": "mae",
    "largest error": "max_error",
}


def tabulate(results: Results) -> Table:
    rows = [
        {
            "client and server": row.backend,
            "log2 N": _core.log2(row.params["ring_degree"]),
            "function": row.params["function"],
            **{heading: row.metric(name) for heading, name in COLUMNS.items()},
        }
        for row in results
    ]
    return Table(
        "Devices as clients",
        "The device encrypts N values, the server bootstraps them and evaluates a function, and "
        "the device decrypts the answer. Errors are against the function in the clear.",
        rows,
    )
