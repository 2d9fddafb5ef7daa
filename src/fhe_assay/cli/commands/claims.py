"""`assay claims` and `assay explain`."""

import sys
import typing
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from fhe_assay.analysis.claims import Judgement, Verdict, judge_claims, judge_study
from fhe_assay.analysis.run import Run
from fhe_assay.cli import claim_text, stored_runs
from fhe_assay.cli.study_path import StudyPath
from fhe_assay.records.paths import REFERENCE
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.workload import catalog

RunName = Annotated[
    str | None,
    Option(metavar="RUN", help="By default the latest run here, or else the shipped reference."),
]
Workdir = Annotated[Path, Option(metavar="DIR", help="Where results/ is.")]


def register(app: typer.Typer) -> None:
    app.command()(claims)
    app.command()(explain)


def claims(
    study: Annotated[str | None, Argument(metavar="[STUDY]", help="By default all.")] = None,
    name: RunName = None,
    verdict: Annotated[
        list[str] | None,
        Option(metavar="V", help="reproduced, differs, inconclusive or not-run; repeatable."),
    ] = None,
    workdir: Workdir = Path(),
    study_path: StudyPath = None,
) -> None:
    """List the claims with their verdicts; measures nothing."""
    verdicts = typing.get_args(Verdict)
    for each in verdict or ():
        if each not in verdicts:
            raise InputError(f"--verdict: {unknown('verdict', each, verdicts)}")
    catalog.add_folders(study_path or [])
    study = study and study.rstrip("/")
    run = stored_runs.about(study, name, workdir)
    judged = judge_study(run, study) if study else judge_claims(run)
    deciding = [each for each in judged if each.decides]
    shown = [each for each in deciding if each.verdict in (verdict or verdicts)]
    print(*claim_text.listing(shown), sep="\n")
    if shown:
        print("`assay explain STUDY/ID` gives the grounds of each.")
    _end(deciding)


def explain(
    claim: Annotated[str, Argument(metavar="STUDY/ID", help="As `assay claims` lists it.")],
    name: RunName = None,
    workdir: Workdir = Path(),
    study_path: StudyPath = None,
) -> None:
    """Show one claim's statement, number, rule and cases, and how to measure it again."""
    catalog.add_folders(study_path or [])
    study, slash, claim_id = claim.partition("/")
    run = stored_runs.about(study if slash else None, name, workdir)
    if claim not in _names(run):
        known = {*_names(run), *_names(stored_runs.named(REFERENCE, workdir))}
        raise InputError(f"{unknown('claim', claim, known)}; `assay claims` lists them")
    judged = list(judge_study(run, study, only=claim_id))
    print(*claim_text.explanation(run, judged), sep="\n")
    if judged[0].ours.missing and run.study(study).built_in and not stored_runs.is_shipped(run):
        print(f"For the shipped result:\n  assay explain {claim} --name {REFERENCE}")
    _end(judged)


def _names(run: Run) -> list[str]:
    groups = ((study, g) for study in run.manifest.studies for g in run.study(study).claim_groups)
    return [f"{study}/{claim.id}" for study, group in groups for claim in group.items]


def _end(judged: Iterable[Judgement]) -> None:
    if faults := dict.fromkeys(each.fault for each in judged if each.fault):
        sys.exit("\n".join(f"error: {fault}" for fault in faults))
