"""The paper's words for our parameters, and the choice among cases that differ only in threads."""

from fhe_assay.exhibits.api import Results

MODEL = "model"
FUNCTIONS = {
    "sqrt": "√x",
    "reciprocal": "1/x",
    "rsqrt": "1/√x",
    "log2": "log x",
    "sigmoid": "σ(x)",
    "erf": "erf(x)",
    "tanh": "tanh(x)",
}
PRECISION_BITS = {24: 16, 32: 20}
"""k, by the word size W of Tables 1 and 2."""
OUR_GATES = (
    "`gates` is our own Boolean circuit, in the manner of HELM, Romeo and Google's transpiler; "
    "it is not a measurement of those tools"
)


def encrypting(results: Results) -> list[str]:
    return [backend for backend in results.values("backend") if backend != MODEL]


def at_most_threads(results: Results) -> Results:
    return results.select(threads=max(results.values("threads"), default=1))
