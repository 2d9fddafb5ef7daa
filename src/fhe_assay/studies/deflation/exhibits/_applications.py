"""§6.1 and §6.2 as models: counts of ciphertexts, times measured unit costs."""

import math

from fhe_assay.api import Model
from fhe_assay.exhibits.api import Estimate, Results, missing
from fhe_assay.studies.deflation.exhibits import _costs
from fhe_assay.studies.deflation.techniques import BOOSTED_DEFLATION, PAPER_RING_DEGREE

PACKED = f"{BOOSTED_DEFLATION}, packed"
PIXELS_A_VALUE = {BOOSTED_DEFLATION: 1, PACKED: _costs.BYTES_THAT_SURVIVE}
PACKING = (
    "A ciphertext holds 2^16 values of one pixel each. Packed rows put three 8-bit pixels in a "
    "value, which a bootstrap preserves. A server must then separate them: the paper does not say "
    "how, and neither it nor we count that work."
)
HOW = "counts times unit costs measured in this run"


class Reported(Model):
    """The paper's figures for one approach. Shares are of its conventional way."""

    upload_mb: float
    client_seconds: float | None = None
    server_seconds: float | None = None
    client_share: float | None = None
    link_share: float | None = None
    server_share: float | None = None


class Application(Model):
    name: str
    images: int
    values_an_image: int
    server: str = ""
    """That on which the paper times it, as a key of the fact `bootstrap_seconds`."""
    bootstraps: int | None = None
    """Among the application's own work."""
    reported: dict[str, Reported]

    def ciphertexts(self, pixels_a_value: int) -> int:
        held = PAPER_RING_DEGREE * pixels_a_value // self.values_an_image
        return math.ceil(self.images / held)


def application(results: Results, key: str) -> Application:
    return Application.model_validate(results.facts["applications"][key])


def own_work(results: Results, task: Application) -> Estimate:
    """In ordinary bootstraps: the paper's time for the application over that for a bootstrap."""
    seconds = task.reported["plain"].server_seconds
    if seconds is None:
        return missing("our server takes one image from an upload")
    return Estimate(seconds / results.facts["bootstrap_seconds"][task.server]["whole"])


def upload_bootstraps(results: Results, task: Application, approach: str) -> Estimate:
    """What all uploads cost the server, in its own ordinary bootstraps."""
    server = _costs.reference_server(results)
    ours, boost = (_costs.server(results, server, v) for v in (BOOSTED_DEFLATION, "boost"))
    packed = PIXELS_A_VALUE[approach]
    work = _costs.overhead(ours) / _costs.ordinary_bootstrap(boost) * task.ciphertexts(packed)
    if packed > 1:
        return work.modelled("at least this: separating the pixels is not counted")
    return work.modelled("each upload costs as much as the measured one", exactly=True)


def added_share(results: Results, task: Application, approach: str) -> Estimate:
    return upload_bootstraps(results, task, approach) / own_work(results, task)
