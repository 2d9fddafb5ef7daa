"""`check_run.py WORKDIR...`: each holds a whole run of study.yaml, with every answer right."""

import csv
import sys
from pathlib import Path

for folder in map(Path, sys.argv[1:]):
    with (folder / "results/quick/summary.csv").open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream))
    assert {row["status"] for row in rows} == {"ok"}, folder
    assert {"model", "c-client"} <= {row["backend"] for row in rows}, folder
    assert any(row["metric"] == "encrypt_cpu" and row["basis"] == "measured" for row in rows)
    assert (folder / "figures/quick/index.html").is_file(), folder
