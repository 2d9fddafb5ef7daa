"""Gathers the exhibits and claims of a study's files, and finds the lines that hold them."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from fhe_assay.schema.base import Place, dotted
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.findings import Findings
from fhe_assay.schema.study import ClaimGroup, Declarations, LoneClaim, StudyFile
from fhe_assay.schema.yaml_file import line_of
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.workload.findings import dangling

Configs = Mapping[Path, StudyFile]


def refusal(path: Path, place: Place, problem: object) -> InputError:
    return InputError(f"{path}: line {line_of(path, place)}: {dotted(place)}: {problem}")


def gathered(configs: Configs, in_python: Sequence[str]) -> Declarations:
    """`in_python` names the study's other exhibits."""
    exhibits: dict[str, Exhibit] = {}
    for path, config in configs.items():
        for name, exhibit in config.exhibits.items():
            # Some file systems ignore case.
            if name.casefold() in map(str.casefold, (*exhibits, *in_python)):
                raise refusal(path, ("exhibits", name), "the study has an exhibit of this name")
            exhibits[name] = exhibit
    names = [*exhibits, *in_python]
    groups: list[ClaimGroup] = []
    for path, config in configs.items():
        for index, entry in enumerate(config.claims):
            if not names:
                raise refusal(path, ("claims",), "they need an exhibit; declare one in `exhibits`")
            first = next(iter(config.exhibits), names[0])
            group = entry.grouped(first) if isinstance(entry, LoneClaim) else entry
            if group.exhibit not in names and not _left_to_python(entry):
                problem = unknown("exhibit", group.exhibit, names)
                raise refusal(path, ("claims", index, "exhibit"), problem)
            nearest = group.decided_on or config.decided_on
            groups.append(group.model_copy(update={"decided_on": nearest}))
    return Declarations(exhibits=exhibits, claims=groups, findings=_findings(configs, groups))


def _findings(configs: Configs, groups: Sequence[ClaimGroup]) -> Findings | None:
    claims = [claim.id for group in groups for claim in group.items]
    improvements = [each.id for config in configs.values() for each in config.improvements]
    found = None
    for path, config in configs.items():
        if config.findings and found:
            raise refusal(path, ("findings",), "another file of the study has them")
        if config.findings:
            found = config.findings
            for place, problem in dangling(found, claims, improvements):
                raise refusal(path, place, problem)
    return found


def places(configs: Configs) -> dict[str, tuple[Path, Place]]:
    """By `exhibit NAME`, `claim ID` and `findings`. Refuses an id that two claims have."""
    found: dict[str, tuple[Path, Place]] = {}
    for path, config in configs.items():
        found |= {f"exhibit {name}": (path, ("exhibits", name)) for name in config.exhibits}
        found |= {"findings": (path, ("findings",))} if config.findings else {}
        for index, entry in enumerate(config.claims):
            lone = isinstance(entry, LoneClaim)
            for item, claim in enumerate([entry] if isinstance(entry, LoneClaim) else entry.items):
                place: Place = ("claims", index) if lone else ("claims", index, "items", item)
                if f"claim {claim.id}" in found and not _left_to_python(entry):
                    raise refusal(path, (*place, "id"), f"another claim has the id '{claim.id}'")
                found[f"claim {claim.id}"] = path, place
    return found


def _left_to_python(entry: ClaimGroup | LoneClaim) -> bool:
    """Published claims may await an exhibit that is yet to be written: they are `not-run`."""
    return isinstance(entry, ClaimGroup) and all(
        claim.published is not None and not entry.whole(claim).metric for claim in entry.items
    )
