"""The inputs and outputs of the rules that read only the manifest and the records."""

from collections.abc import Callable, Iterable
from pathlib import Path

from fhe_assay import catalog
from fhe_assay.exhibits import drawn
from fhe_assay.exhibits.formats import FIGURE_FORMATS, REPORT_FILES, TABLE_FORMATS, has_figure
from fhe_assay.layout import PACKAGE, RunPaths, shipped
from fhe_assay.planning.imports import source_files
from fhe_assay.schema.manifest import Agenda


class Drawing:
    def __init__(self, agenda: Agenda) -> None:
        self._paths = RunPaths(agenda.run)
        self._exhibits = agenda.exhibits
        self.studies = {
            name: catalog.stored_study(name, own=name in agenda.own_studies)
            for name in agenda.exhibits
        }
        self.faultless = str(drawn.faultless_path(self._paths))

    def goals(self) -> list[str]:
        return [
            *self._exhibit_files(),
            str(self._paths.claims),
            *self.report_outputs(),
            self.faultless,
        ]

    def study_inputs(self, name: str) -> list[str]:
        study = self.studies[name]
        code = {path for each in self._exhibits[name] for path in _code(study.exhibits[each])}
        own = sorted(map(str, (*code, *study.config_paths)))
        return [str(self._paths.summary), *own, *harness_sources("exhibits")]

    def study_outputs(self, name: str, report: Callable[..., str], workdir: str) -> list[str]:
        """`report` is Snakemake's, which marks a file for `snakemake --report`."""
        outputs = [str(drawn.study_path(self._paths, name))]
        for exhibit in self._exhibits[name]:
            caption = drawn.caption_path(self._paths, name, exhibit)
            outputs.append(str(caption))
            for suffix, path in self._files(name, exhibit).items():
                shown = {
                    "caption": str(workdir / caption),
                    "category": name,
                    "labels": {"exhibit": exhibit, "format": suffix},
                }
                outputs.append(report(path, **shown) if suffix in ("svg", "csv") else path)
        return outputs

    def drawn_studies(self) -> list[str]:
        return [str(drawn.study_path(self._paths, name)) for name in self.studies]

    def report_inputs(self) -> list[str]:
        configs = (path for study in catalog.studies().values() for path in study.config_paths)
        matrix = map(str, (*configs, *sorted(shipped("impls").glob("*/backend.yaml"))))
        code = harness_sources("exhibits/templates", "*") + harness_sources("exhibits/report")
        tables = [str(self._paths.summary), str(self._paths.claims), *self.drawn_studies()]
        return [*tables, *matrix, *code]

    def report_outputs(self) -> list[str]:
        return [str(self._paths.figures / name) for name in REPORT_FILES]

    def _exhibit_files(self) -> list[str]:
        pairs = ((study, name) for study, names in self._exhibits.items() for name in names)
        return [path for pair in pairs for path in self._files(*pair).values()]

    def _files(self, study: str, name: str) -> dict[str, str]:
        figure = FIGURE_FORMATS if has_figure(self.studies[study].exhibits[name]) else ()
        return {s: str(self._paths.exhibit(study, name, s)) for s in TABLE_FORMATS + figure}


def harness_sources(folder: str, pattern: str = "*.py") -> list[str]:
    return sorted(map(str, (PACKAGE / folder).glob(pattern)))


def _code(exhibit: catalog.Module) -> Iterable[Path]:
    try:
        return source_files(exhibit).values()
    except SyntaxError as error:  # Drawing it will say so.
        return [exhibit.path, Path(error.filename or exhibit.path)]
