"""How many bootstraps a function of some depth needs, under each technique."""

import math
from dataclasses import dataclass

from fhe_assay.exhibits.api import Results
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION


@dataclass(frozen=True)
class Chain:
    levels: int
    """L."""
    refreshed: int
    """L_eff: what an ordinary bootstrap leaves."""
    encode: int
    decode: int

    def bootstraps(self, variant: str, depth: int) -> int:
        # Bootstraps before the function starts, the levels it starts with, and those for decoding.
        initial, available, reserved = {
            "plain": (0, self.levels, 0),
            "deflate": (0, self.levels - self.encode, self.decode),
            "boost": (1, self.refreshed, 0),
            "naive": (1, self.refreshed, self.decode),
            BOOSTED_DEFLATION: (1, self.refreshed + self.decode, self.decode),
        }[variant]
        return initial + max(0, math.ceil((depth + reserved - available) / self.refreshed))

    def most_added(self, variant: str) -> int:
        """Beyond L, the difference from `plain` repeats with the period L_eff."""
        depths = range(1, self.levels + self.refreshed + 1)
        return max(self.bootstraps(variant, d) - self.bootstraps("plain", d) for d in depths)


def paper_chain(results: Results) -> Chain:
    return Chain(**results.facts["chain"])


def server_chain(results: Results, backend: str) -> Chain | None:
    case = _costs.largest(_costs.offloads(results, BOOSTED_DEFLATION).select(backend=backend))
    names = ("chain_limbs", "levels_after_bootstrap", "encode_levels", "decode_levels")
    found = [case.metric(name) for name in names]
    if any(each.missing for each in found):
        return None
    limbs, refreshed, encode, decode = (int(each.value) for each in found)
    return Chain(limbs - 1, refreshed, encode, decode) if refreshed else None
