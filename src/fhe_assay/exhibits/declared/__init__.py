"""Draws the exhibits that a study file declares."""

from dataclasses import dataclass

from fhe_assay.analysis.results import Results
from fhe_assay.exhibits.declared import plots, tables
from fhe_assay.schema.exhibit import Exhibit


@dataclass(frozen=True)
class Declared:
    """It offers what an exhibit's module does."""

    name: str
    exhibit: Exhibit

    def tabulate(self, results: Results) -> tables.DeclaredTable:
        return tables.tabulate(self.name, self.exhibit, results)

    plot = staticmethod(plots.plot)
