"""Writes the report's files, from the records and from what drawing the studies left."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any
from urllib.parse import quote

import jinja2

from fhe_assay.analysis.results import Row
from fhe_assay.analysis.run import Run
from fhe_assay.exhibits import drawn
from fhe_assay.exhibits.caveats import on_broken
from fhe_assay.exhibits.latex_text import escaped
from fhe_assay.exhibits.report import paper, readme
from fhe_assay.exhibits.report.legend import LEGEND
from fhe_assay.exhibits.report.matrix import library_matrix
from fhe_assay.exhibits.report.provenance import Provenance, described
from fhe_assay.exhibits.report.scorecard import KINDS, VERDICTS, Scorecard
from fhe_assay.exhibits.wording import capitalised
from fhe_assay.records.paths import REFERENCE, REPORT_FILES
from fhe_assay.records.titles import case_titles, settings, worded
from fhe_assay.system.files import write_atomically
from fhe_assay.system.package import shipped
from fhe_assay.workload import catalog


def write_report(run: Run) -> None:
    studies = drawn.read_studies(run)
    rows = list(run.rows())
    provenance = Provenance(rows)
    files = {
        "macros.tex": paper.macros(studies),
        "setup.tex": escaped(provenance.paragraph) + "\n",
        "exhibits.tex": paper.document(run.manifest, studies),
        "CITATION.cff": shipped("CITATION.cff").read_text(encoding="utf-8"),
        "scorecard.md": readme.scorecard(studies, provenance),
    }
    context = _context(run, rows, studies) | {"provenance": provenance}
    environment = _environment()
    for name in REPORT_FILES:
        content = files.get(name) or environment.get_template(name).render(context)
        write_atomically(run.paths.figures / name, content)
    readme.refresh(run.paths, files["scorecard.md"])


def _context(run: Run, rows: Sequence[Row], studies: dict[str, drawn.DrawnStudy]) -> dict[str, Any]:
    by_case, not_ok = defaultdict(list), defaultdict(list)
    for row in rows:
        by_case[row.case_id].append(row)
        if row.status != "ok":
            not_ok[row.status, row.result.reason].append(row)
    claims = [claim for content in studies.values() for claim in content.claims]
    return {
        "manifest": run.manifest,
        "is_reference": run.manifest.run == REFERENCE,
        "studies": studies,
        "answers": drawn.urgent_first(studies),
        "left_out": {
            name: [each for each in run.study(name).exhibits if each not in content.exhibits]
            for name, content in studies.items()
        },
        "scorecards": {
            name: Scorecard(content.claims)
            for name, content in studies.items()
            if content.claims or content.improvements
        },
        "claims": claims,
        "claim_filters": _claim_filters(claims),
        "kinds": KINDS,
        "legend": LEGEND,
        "matrix": library_matrix(rows),
        "matrix_studies": list(catalog.studies()),
        "cases": by_case,
        "titles": case_titles(run.manifest.cases),
        "not_ok": dict(sorted(not_ok.items(), key=lambda item: item[0][0] == "skipped")),
        "troubled": sum(row.status in ("wrong", "failed") for row in rows),
    }


def _claim_filters(
    claims: Sequence[drawn.DrawnClaim],
) -> list[tuple[str, str, list[tuple[str, str]], str]]:
    """Of each: its label, its key, its values with their words, and the word for no choice."""
    studies = dict.fromkeys(claim.study for claim in claims)
    backends = sorted({claim.backend for claim in claims})
    kinds = {claim.kind for claim in claims}
    return [
        ("Study", "study", [(name, name) for name in studies], "all"),
        ("Verdict", "verdict", [(word, word) for word in VERDICTS], "all"),
        ("Kind", "kind", [(kind, KINDS[kind].lower()) for kind in KINDS if kind in kinds], "all"),
        ("Backend", "backend", [("*", "all"), *((b, b) for b in backends)], "the deciding one"),
    ]


def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("fhe_assay.exhibits"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"cases_link": _cases_link, "settings": settings, "worded": worded}
    environment.filters |= {f.__name__: f for f in (described, capitalised, on_broken)}
    return environment


def _cases_link(case_ids: Sequence[str]) -> str:
    """The page then shows only these cases; without scripts it opens at the first."""
    first, *others = map(quote, case_ids)
    return f"cases.html{'?also=' if others else ''}{','.join(others)}#{first}"
