"""Encrypt a list of numbers."""

from typing import ClassVar

from fhe_assay.api import Bench, Forecast, Task, Trial, Variant, Workload
from fhe_assay.studies.zinc import costs
from fhe_assay.studies.zinc.inputs import Inputs
from fhe_assay.studies.zinc.parameters import Encoding, EncryptParams
from fhe_assay.studies.zinc.trial import EncryptTrial


class Encrypt(Workload[EncryptParams]):
    summary = "Encrypts numbers, one to a ciphertext or packed."
    Params = EncryptParams
    UnitCosts = costs.EncryptCosts
    variants: ClassVar = {
        "vanilla": Variant("the library's public-key encryption"),
        "rache": Variant(
            "adds the value's digits to a random sum of cached ciphertexts",
            known_break="its masks are sums of a few cached ones, so known values reveal all",
        ),
        "zinc": Variant(
            "adds the value and fresh errors to one cached encryption of zero",
            known_break="two of its ciphertexts reveal the difference of their values",
        ),
        "symmetric": Variant("the library's secret-key encryption, seeded where it can be"),
        "pool": Variant("adds the value to an encryption of zero made earlier and used once"),
        "packed": Variant("the library's public-key encryption, with a value in every slot"),
        "tuned-public": Variant("textbook public-key encryption with three NTTs a prime"),
        "tuned-symmetric": Variant("textbook secret-key encryption with one NTT a prime"),
        "packed-tuned": Variant("tuned-public, with a value in every slot"),
    }
    main_stage = "encrypt"
    takes_data = True

    def validate(self, task: Task[EncryptParams]) -> None:
        if _inputs_at_hand(task) is None:
            Encoding.fit(task.params, 1, "rache" in task.variants)

    def skip_reason(self, task: Task[EncryptParams], variant: str) -> str | None:
        inputs = _inputs_at_hand(task) if variant == "rache" else None
        return inputs.refusal(variant) if inputs else None

    def forecast(self, task: Task[EncryptParams], variant: str) -> Forecast:
        inputs = _inputs_at_hand(task)
        # Of a dataset not yet fetched nothing is known.
        count = inputs.values.size if inputs else 1000
        pivots = inputs.encoding.pivots if inputs else task.params.pivots or 32
        units = task.unit_costs(costs.EncryptCosts)
        return costs.forecast(task.params, variant, count, pivots, task.threads, units)

    def start(self, task: Task[EncryptParams], bench: Bench) -> Trial[EncryptParams]:
        return EncryptTrial(task, bench)


def _inputs_at_hand(task: Task[EncryptParams]) -> Inputs | None:
    return Inputs.of(task) if task.data is None or task.data_at_hand else None


WORKLOAD = Encrypt()
