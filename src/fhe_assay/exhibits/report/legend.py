"""What each mark beside a number means, for the report and the README."""

from fhe_assay.analysis.marks import MEANINGS

LEGEND: dict[str, str] = {
    "broken": "The answers are right, but the ciphertexts leak without a key. "
    "A ratio has this mark if either side does.",
    "below-128": "The keys do not meet the tables for 128-bit security.",
    "toy": "The keys are far too small to be secure, so that the case ends soon.",
    "simulated": "Exact, from a cleartext model or a simulator.",
    "modelled": "Not run in full: put together from counts and unit costs, or extrapolated.",
    "published": "The paper's number.",
    "mixes machines": "It is worked out from times of different machines.",
} | {str(mark): meaning for mark, meaning in MEANINGS.items()}
