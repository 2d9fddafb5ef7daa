"""The scorecard in a few lines of Markdown, and its copy in the work folder's README."""

import re
from collections.abc import Mapping

from fhe_assay.exhibits.drawn import DrawnStudy
from fhe_assay.exhibits.report.provenance import Provenance
from fhe_assay.exhibits.report.scorecard import VERDICTS, Scorecard
from fhe_assay.exhibits.text_formats import escaped, markdown_row
from fhe_assay.records.paths import RunPaths
from fhe_assay.system.files import write_atomically


def scorecard(studies: Mapping[str, DrawnStudy], provenance: Provenance) -> str:
    table = [
        ["Study", *(verdict.replace("-", " ").capitalize() for verdict in VERDICTS), "Our gain"],
        ["---", *["---:"] * len(VERDICTS), "---"],
    ]
    for name, study in studies.items():
        tally = Scorecard(study.claims).tally
        counts = [str(tally.get(verdict, 0)) for verdict in VERDICTS]
        table.append([escaped(name), *counts, escaped(_first_improvement(study))])
    machines = "; ".join(f"{each.cpu}, {each.cores} cores" for each in provenance.machines)
    footer = "A claim counts once for each library that it is judged on; a simulated figure, once."
    footer += f" Measured on: {escaped(machines)}." if machines else ""
    return "\n".join([*map(markdown_row, table), "", footer, ""])


def refresh(paths: RunPaths, content: str) -> None:
    """Only a README that marks a place for this run's scorecard is touched."""
    readme = (paths.workdir / "README.md").resolve()
    if not readme.is_file():
        return
    mark = re.escape(f"<!-- scorecard of {paths.run} -->".encode())
    place = re.compile(rb"(%s)(\r?\n).*?(<!-- end of scorecard -->)" % mark, re.DOTALL)
    before = readme.read_bytes()
    after = place.sub(
        lambda found: found[1] + f"\n{content}".encode().replace(b"\n", found[2]) + found[3], before
    )
    if after != before:
        write_atomically(readme, after)


def _first_improvement(study: DrawnStudy) -> str:
    for improvement in study.improvements:
        effects = [
            " to ".join(end.with_marks for end in effect.ends)
            + (f" on {effect.backend}" if effect.backend else "")
            for effect in improvement.effects
            if effect.ends
        ]
        if effects:
            return f"{improvement.statement.rstrip('.')}: {', '.join(effects)}"
    return ""
