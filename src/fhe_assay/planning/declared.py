"""Checks a study's declared exhibits and claims against its cases, before anything is measured."""

import functools
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from fhe_assay.planning.expand import expand
from fhe_assay.planning.lineups import Lineups
from fhe_assay.planning.options import Options
from fhe_assay.records.layouts import comparisons, layout, sides
from fhe_assay.records.selection import Partners, Point, named, point, select
from fhe_assay.records.titles import worded
from fhe_assay.schema.base import SCALES, Place
from fhe_assay.schema.exhibit import Exhibit
from fhe_assay.schema.manifest import Manifest
from fhe_assay.schema.record import Case
from fhe_assay.schema.study import ClaimGroup, Declarations, Quantity
from fhe_assay.system.errors import InputError, unknown
from fhe_assay.workload import catalog
from fhe_assay.workload.declarations import places, refusal
from fhe_assay.workload.imports import defines
from fhe_assay.workload.variants import declared_variants


class _Unmatched(Exception):
    """These cases lack something that is named at `place`, within a declaration."""

    def __init__(self, problem: str, *place: int | str) -> None:
        super().__init__(problem)
        self.place = place


def kept(study: catalog.Study) -> Declarations | None:
    """What the manifest must hold for the study to be drawn with no file of the user's."""
    lines = {what: study.line(what) for what in places(study.configs)} if study.own else {}
    return study.declarations.model_copy(update={"lines": lines}) if lines else None


def doubts(
    manifest: Manifest, chosen: Mapping[catalog.Study, list[str]], options: Options
) -> Iterator[str]:
    """Warnings on what is only redrawn: its files may have been edited, but nothing is refused."""
    for name, entry in manifest.studies.items():
        if not entry.own:
            study = catalog.stored_study(name, own=False)
            try:
                check(study, entry.exhibits.keys() - set(chosen.get(study, ())), manifest, options)
            except InputError as error:
                yield f"warning: {error}"


def check(
    study: catalog.Study, exhibits: Collection[str], manifest: Manifest, options: Options
) -> None:
    where = places(study.configs)
    read = manifest.studies[study.name].exhibits
    names = [name for name in study.exhibits if name in exhibits and name in read]

    @functools.cache
    def planned(exhibit: str) -> list[Point]:
        return _points({case_id: manifest.cases[case_id] for case_id in read[exhibit]})

    @functools.cache
    def possible(exhibit: str) -> list[Point]:
        """A name may belong to another scale, or to a backend that this run leaves out."""
        cases, lineups = {}, Lineups.find((), options.backend_path)
        for scale in SCALES:
            with suppress(InputError):  # A run at that scale will say so.
                for each in expand(study, [exhibit], scale, lineups, options):
                    cases[each.case.identity()] = each.case
        return planned(exhibit) + _points(cases)

    def check_names(exhibit: str, test: Callable[[list[Point]], None]) -> None:
        try:
            test(planned(exhibit))
        except _Unmatched:
            test(possible(exhibit))

    if findings := study.declarations.findings:
        with _blaming(*where["findings"]):
            _check_technique(study, findings.variants, manifest)
    for name in names:
        if isinstance(exhibit := study.exhibits[name], Exhibit):
            with _blaming(*where[f"exhibit {name}"]):
                test = functools.partial(_check_exhibit, exhibit, study.claim_groups)
                check_names(name, test)
                _check_layout(exhibit, planned(name))
    for group in study.claim_groups:
        for claim in map(group.whole, group.items if group.exhibit in names else ()):
            with _blaming(*where[f"claim {claim.id}"]):
                if claim.decided_on and not claim.not_run:
                    check_names(group.exhibit, functools.partial(_check_nearest, claim))
                if claim.metric and not claim.not_run:
                    check_names(group.exhibit, functools.partial(_check_claim, claim))
                    points = planned(group.exhibit)
                    for backend in {each["backend"] for each in points}:
                        comparisons(claim, points, backend)
                elif not claim.not_run and not _measures(study, group.exhibit):
                    raise InputError(f"name its `metric`: '{group.exhibit}' has no `measure`")


@contextmanager
def _blaming(path: Path, place: Place) -> Iterator[None]:
    try:
        yield
    except _Unmatched as error:
        raise refusal(path, place + error.place, error) from None
    except InputError as error:
        raise refusal(path, place, error) from None


def _points(cases: Mapping[str, Case]) -> list[Point]:
    return [point(i, case, variant) for i, case in cases.items() for variant in case.variants]


def _measures(study: catalog.Study, exhibit: str) -> bool:
    try:
        return exhibit in study.exhibit_modules and defines(
            study.exhibit_modules[exhibit], "measure"
        )
    except SyntaxError:  # Drawing it will say so.
        return True


def _check_technique(study: catalog.Study, variants: list[str], manifest: Manifest) -> None:
    known = {
        v for case in manifest.cases.values() if case.study == study.name for v in case.variants
    }
    known |= {
        v for config in study.configs.values() for e in config.experiments for v in e.variants
    }
    for index, name in enumerate(variants):
        if name not in known and name not in (declared := declared_variants(study)):
            raise _Unmatched(unknown("variant", name, known | set(declared)), "variants", index)


def _check_exhibit(exhibit: Exhibit, claims: list[ClaimGroup], points: list[Point]) -> None:
    if not points:
        raise _Unmatched("no experiment feeds it; name it in the `exhibits` of one")
    chosen = _selected(points, exhibit.where, "where")
    for key in ("rows", "columns", "x", "panels"):
        written = getattr(exhibit, key)
        for name in [written] if isinstance(written, str) else written or ():
            _require_setting(points, name, key)
    if exhibit.baseline:
        _require_partner(points, chosen, exhibit.baseline, "baseline")
    words = {*exhibit.quantities, "published"}
    words |= {word for each in points for k, v in each.settings.items() for word in (k, worded(v))}
    for word in exhibit.labels.keys() - words:
        raise _Unmatched(unknown("name", word, words - {""}), "labels", word)
    numbers = [c.id for group in claims for c in group.items if isinstance(c.published, float)]
    for index, column in enumerate(exhibit.published):
        place = ("published", index)
        _require_setting(points, column.by, *place, "by")
        values = [each[column.by] for each in _selected(chosen, column.where, *place, "where")]
        known = set(map(worded, values))
        # A paper's sweep over numbers may be longer than ours.
        lenient = all(map(_is_number, values)) and known & column.values.keys()
        for value, figure in column.values.items():
            if value not in known and not lenient:
                raise _Unmatched(unknown(column.by, value, known), *place, "values", value)
            if isinstance(figure, str) and figure not in numbers:
                problem = unknown("claim with a published number", figure, numbers)
                raise _Unmatched(f"give a number; {problem}", *place, "values", value)


def _check_layout(exhibit: Exhibit, points: list[Point]) -> None:
    laid = layout(exhibit, points)
    shown = [each for row in laid.rows for each in row]
    if exhibit.baseline:
        list(map(Partners(points, exhibit.baseline).of, shown))
    for x in (each[laid.x] for each in shown if "x" in exhibit.log):
        if not _is_number(x) or x <= 0:
            raise _Unmatched(f"a logarithmic axis has no place for {laid.x}={x}", "log")


def _check_claim(quantity: Quantity, points: list[Point]) -> None:
    if not points:
        raise _Unmatched("no experiment feeds its exhibit")
    first, *others = sides(quantity)
    _selected(points, quantity.where, "where")
    leading = _selected(points, quantity.where | first, "order" if quantity.order else "of")
    for pick in others:
        _require_partner(points, leading, pick, "order" if quantity.order else "over")


def _check_nearest(quantity: Quantity, points: list[Point]) -> None:
    """One name is enough: a file's list also serves claims that some of its backends lack."""
    backends = {each["backend"] for each in points}
    if backends and backends.isdisjoint(quantity.decided_on):
        raise _Unmatched(f"decided_on: {unknown('backend', quantity.decided_on[0], backends)}")


def _require_setting(points: list[Point], key: str, *place: int | str) -> None:
    known = {name for each in points for name in each.settings}
    if key not in known:
        raise _Unmatched(unknown("parameter", key, known), *place)


def _selected(points: list[Point], wanted: Mapping[str, Any], *place: int | str) -> list[Point]:
    for key, written in wanted.items():
        _require_setting(points, key, *place)
        values = [each[key] for each in points]
        for value in written if isinstance(written, list) and written not in values else [written]:
            if value not in values and not (key == "threads" and _is_number(value)):
                known = {worded(each) for each in values if each is not None}
                raise _Unmatched(unknown(key, worded(value), known), *place)
    # The thread counts depend on the machine and on `--threads`.
    found = select(points, {key: value for key, value in wanted.items() if key != "threads"})
    if not found:
        raise _Unmatched(f"no case has {named(wanted)}", *place)
    return found


def _require_partner(
    points: list[Point], leading: list[Point], pick: Mapping[str, Any], key: str
) -> None:
    _selected(points, pick, key)
    if "threads" not in pick:
        partners = Partners(points, pick)
        if not any(map(partners.all_of, leading)):
            differing = " and ".join(partners.obstacles(leading[0]))
            raise _Unmatched(
                f"{named(pick)} is never run at the same {differing}; to compare them all the "
                "same, give its value here",
                key,
            )


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
