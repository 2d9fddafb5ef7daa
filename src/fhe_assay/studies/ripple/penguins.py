"""The Adelie and Gentoo penguins, and a logistic model that tells them apart."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from fhe_assay.formulas.formula import Reals

_NUMBERS = ("bill_length_mm", "bill_depth_mm", "flipper_length_mm", "body_mass_g", "year")
_ISLANDS = ("Biscoe", "Dream", "Torgersen")
ATTRIBUTES = len(_NUMBERS) + len(_ISLANDS)
_NEWTON_STEPS = 20


@dataclass(frozen=True)
class Penguins:
    attributes: Reals
    """A row for each bird. Every column is scaled to [0, 1]."""
    is_gentoo: NDArray[np.bool_]

    @classmethod
    def read(cls, path: Path, attributes: int) -> "Penguins":
        """The first so many of: four measurements, the year, and a flag for each island."""
        with path.open(newline="", encoding="utf-8") as stream:
            birds = [
                bird
                for bird in csv.DictReader(stream)
                if bird["species"] != "Chinstrap" and all(bird[key] != "NA" for key in _NUMBERS)
            ]
        rows = [
            [float(bird[key]) for key in _NUMBERS] + [bird["island"] == name for name in _ISLANDS]
            for bird in birds
        ]
        table = np.array(rows)[:, :attributes]
        scaled = (table - table.min(axis=0)) / np.ptp(table, axis=0)
        return cls(scaled, np.array([bird["species"] == "Gentoo" for bird in birds]))

    def train(self) -> tuple[Reals, float]:
        """Weights and intercept that minimise the log loss plus half the weights' squared norm."""
        design = np.column_stack([self.attributes, np.ones(len(self.attributes))])
        penalty = np.diag([1.0] * self.attributes.shape[1] + [0.0])
        weights = np.zeros(design.shape[1])
        for _ in range(_NEWTON_STEPS):
            chance = expit(design @ weights)
            gradient = design.T @ (chance - self.is_gentoo) + penalty @ weights
            hessian = design.T * (chance * (1 - chance)) @ design + penalty
            weights -= np.linalg.solve(hessian, gradient)
        return weights[:-1], float(weights[-1])
