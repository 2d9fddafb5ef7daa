"""A network in the clear: with ReLU, with its polynomial, and how errors pass through that."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.polynomial import Chebyshev

from fhe_assay.studies.deflation.message import Reals
from fhe_assay.studies.deflation.network.resnet import Convolution, Layer, Network

# A layer's range is this times the largest value seen, since other images go further.
MARGIN = 2

Activation = Callable[[Reals], Reals]


@dataclass(frozen=True)
class Pass:
    image: Reals
    sums: list[Reals]
    """What each activation is given."""
    outputs: Reals

    @property
    def peaks(self) -> Reals:
        return np.array([np.abs(each).max() for each in (*self.sums, self.outputs)])


def relu(x: Reals) -> Reals:
    return np.maximum(x, 0)


def polynomial_relu(degree: int) -> Chebyshev:
    """On ±1. ReLU commutes with scaling, so one polynomial serves every layer."""
    return Chebyshev.interpolate(relu, degree)


def forward(network: Network, image: Reals, activation: Activation) -> Pass:
    values, sums = [image], []
    for layer in network.layers:
        terms = (_convolve(term, values[term.source]) for term in layer.terms)
        sums.append(sum(terms, layer.bias.reshape(-1, 1, 1)))
        values.append(activation(sums[-1]))
    return Pass(image, sums, network.head @ values[-1].mean(axis=(1, 2)) + network.head_bias)


def _convolve(term: Convolution, source: Reals) -> Reals:
    padded = np.pad(source, ((0, 0), (1, 1), (1, 1)))
    taps = term.taps(source.shape[-1])
    products = np.array([np.tensordot(weights, padded[:, *at], 1) for weights, at in taps])
    total: Reals = products.sum(axis=0)
    return total


def normalised(network: Network, seen: Iterable[Pass]) -> tuple[Network, float]:
    """With each layer and the outputs divided by their ranges; and the range of the outputs."""
    peaks: list[float] = np.max([each.peaks for each in seen], axis=0).tolist()
    *ranges, last = [1.0, *(MARGIN * peak for peak in peaks)]
    layers = (
        Layer(
            tuple(replace(t, kernel=t.kernel * ranges[t.source] / own) for t in layer.terms),
            layer.bias / own,
        )
        for layer, own in zip(network.layers, ranges[1:], strict=True)
    )
    return Network(tuple(layers), network.head * ranges[-1] / last, network.head_bias / last), last


def within_range(network: Network, image: Reals, activation: Chebyshev) -> Pass | None:
    """Of a normalised network; None if a value leaves ±1, where the polynomial explodes."""
    found = forward(network, image, lambda x: activation(np.clip(x, -1, 1)))
    return found if found.peaks.max() <= 1 else None


def error_gain(network: Network, seen: Pass, activation: Chebyshev) -> float:
    """The most that an output deviates, to first order, if each pixel, each activation's input and
    result, and the output itself have independent errors of deviation 1."""
    slope = activation.deriv()
    # Each output's gradient in the image, and in each activation's result.
    gradients = [np.zeros((len(seen.outputs), *each.shape)) for each in (seen.image, *seen.sums)]
    gradients[-1] += network.head[..., None, None] / seen.sums[-1][0].size
    in_sums = []
    for number, layer in reversed(list(enumerate(network.layers))):
        in_sums.append(gradients[number + 1] * slope(seen.sums[number]))
        for term in layer.terms:
            gradients[term.source] += _pull_back(term, in_sums[-1])
    variances = 1 + sum((each**2).sum(axis=(1, 2, 3)) for each in gradients + in_sums)
    return float(np.sqrt(np.max(variances)))


def _pull_back(term: Convolution, gradient: Reals) -> Reals:
    side = gradient.shape[-1] * term.stride
    padded = np.zeros((len(gradient), term.kernel.shape[1], side + 2, side + 2))
    for weights, at in term.taps(side):
        padded[:, :, *at] += np.einsum("oi,noyx->niyx", weights, gradient, optimize=True)
    return padded[..., 1:-1, 1:-1]
