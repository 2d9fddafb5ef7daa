"""The inputs and outputs of the rules that read only the manifest and the records."""

from fhe_assay import catalog
from fhe_assay.layout import PACKAGE, RunPaths
from fhe_assay.planning.imports import defines, source_files
from fhe_assay.schema.manifest import Agenda

TABLE_FORMATS = ("csv", "md", "json")
FIGURE_FORMATS = ("svg", "pdf")


class Drawing:
    def __init__(self, agenda: Agenda) -> None:
        self._paths = RunPaths(agenda.run)
        self._studies = {
            name: catalog.stored_study(name, own=name in agenda.own_studies)
            for name in agenda.exhibits
        }
        self.exhibits = {
            (name, exhibit): self._studies[name].exhibits[exhibit]
            for name, exhibits in agenda.exhibits.items()
            for exhibit in exhibits
        }

    def goals(self) -> list[str]:
        return [*self.report_inputs(), str(self._paths.report)]

    def claims_inputs(self) -> list[str]:
        inputs = (self.exhibit_inputs(study, name) for study, name in self.exhibits)
        return sorted({str(self._paths.summary), *(path for paths in inputs for path in paths)})

    def exhibit_inputs(self, study: str, name: str) -> list[str]:
        code = source_files(self.exhibits[study, name]).values()
        own = map(str, (*code, *self._studies[study].config_paths))
        return [str(self._paths.summary), *own, *harness_sources("exhibits")]

    def exhibit_outputs(self, study: str, name: str) -> list[str]:
        figure = FIGURE_FORMATS if defines(self.exhibits[study, name], "plot") else ()
        return [str(self._paths.exhibit(study, name, suffix)) for suffix in TABLE_FORMATS + figure]

    def report_inputs(self) -> list[str]:
        drawn = [path for key in self.exhibits for path in self.exhibit_outputs(*key)]
        tables = [str(self._paths.summary), str(self._paths.claims)]
        return tables + drawn + harness_sources("exhibits/templates", "*")


def harness_sources(folder: str, pattern: str = "*.py") -> list[str]:
    return sorted(map(str, (PACKAGE / folder).glob(pattern)))
