"""The findings and the scorecard as Markdown, and their copy in the work folder's README."""

import re
from collections.abc import Mapping

from fhe_assay.exhibits.drawn import DrawnStudy, urgent_first
from fhe_assay.exhibits.report.legend import LEGEND
from fhe_assay.exhibits.report.provenance import Provenance
from fhe_assay.exhibits.report.scorecard import VERDICTS, Scorecard
from fhe_assay.exhibits.text_formats import escaped, markdown_row
from fhe_assay.records.paths import RunPaths
from fhe_assay.system.files import write_atomically


def scorecard(studies: Mapping[str, DrawnStudy], provenance: Provenance) -> str:
    table = [
        ["Study", "Claims", *(verdict.replace("-", " ").capitalize() for verdict in VERDICTS)],
        ["---", "---", *["---:"] * len(VERDICTS)],
    ]
    gains = []
    findings = "\n".join(
        f"- **{escaped(name)}: {answer.holds.words.lower()}.** {escaped(answer.found)} "
        f"**Safe to use?** {escaped(answer.safe)}"
        for name, answer in urgent_first(studies).items()
    )
    for name, study in studies.items():
        for kind, tally in Scorecard(study.claims).tallies.items():
            table.append([escaped(name), kind, *(str(tally.get(each, 0)) for each in VERDICTS)])
        if gain := _gain(study):
            gains.append([escaped(name), escaped(gain)])
    machines = "; ".join(
        f"{provenance.studies_on(each)} on {each.cpu}, {each.cores} cores"
        for each in provenance.machines
    )
    footer = "A claim counts once, on the library nearest to the paper's."
    footer += f" Measured: {escaped(machines)}." if machines else ""
    tables = [table, [["Study", "Our gain"], ["---", "---"], *gains]] if gains else [table]
    counts = ("\n".join(map(markdown_row, each)) for each in tables)
    return "\n\n".join(filter(None, [findings, _legend(studies), *counts, footer])) + "\n"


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


def _legend(studies: Mapping[str, DrawnStudy]) -> str:
    clauses = (clause for study in studies.values() for clause in study.answer.clauses)
    used = {mark for clause in clauses for mark in clause.marks}
    return " ".join(f"*{mark}*: {meaning}" for mark, meaning in LEGEND.items() if mark in used)


def _gain(study: DrawnStudy) -> str:
    if study.gains is None:
        return "We claim none over the best stock alternative."
    for improvement in (each for each in study.improvements if each.id in study.gains):
        effects = [
            " to ".join(end.with_marks for end in effect.ends)
            + (f" on {effect.backend}" if effect.backend else "")
            for effect in improvement.effects
            if effect.ends
        ]
        if effects:
            return f"{improvement.statement.rstrip('.')}: {', '.join(effects)}"
    return ""
