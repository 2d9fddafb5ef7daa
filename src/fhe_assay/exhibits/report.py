"""The HTML report of a run."""

from collections import defaultdict

import jinja2

from fhe_assay import store
from fhe_assay.analysis.claims import read_claims
from fhe_assay.analysis.run import load_run
from fhe_assay.exhibits.grid import Grid
from fhe_assay.layout import RunPaths
from fhe_assay.titles import case_titles


def render_report(paths: RunPaths) -> str:
    run = load_run(paths)
    manifest = run.manifest
    titles = case_titles(manifest.cases)
    not_ok = defaultdict(list)
    machines = {}
    for row in run.rows():
        if row.status != "ok":
            not_ok[row.status, row.result.reason].append(f"{titles[row.case_id]}: {row.variant}")
        if row.attempt:
            machines[row.attempt.machine.label] = row.attempt.machine
    exhibits = {
        study: {
            name: (
                store.read(Grid, paths.exhibit(study, name, "json")),
                paths.exhibit(study, name, "svg").exists(),
            )
            for name in entry.exhibits
            if name in run.study(study).exhibits
        }
        for study, entry in manifest.studies.items()
    }
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("fhe_assay.exhibits"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    return environment.get_template("report.html").render(
        run=paths.run,
        manifest=manifest,
        claims=read_claims(paths.claims),
        exhibits=exhibits,
        not_ok=not_ok,
        machines=machines.values(),
    )
