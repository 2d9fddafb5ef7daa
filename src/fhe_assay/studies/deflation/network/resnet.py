"""ResNet-20 as sums of convolutions, each followed by an activation, and a head."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from fhe_assay.studies.deflation.message import Reals
from fhe_assay.studies.deflation.network.images import COLOURS, DEVIATION

BLOCKS, FIRST_CHANNELS = 9, 16
_BLOCKS_A_STAGE, _CLASSES = 3, 10
_NORM_EPSILON = 1e-5

Window = tuple[slice, slice]
# From a convolution's name, that of its norm and its channels out and in: its kernel and bias.
Weights = Callable[[str, str, int, int], tuple[Reals, Reals]]


@dataclass(frozen=True)
class Convolution:
    source: int
    """0 is the image, and n the activation of the nth layer."""
    kernel: Reals
    """By channel out, channel in, row and column."""
    stride: int = 1

    def taps(self, side: int) -> Iterator[tuple[Reals, Window]]:
        """Each matrix of weights, and what it meets of a source of this side, padded by one."""
        size = self.kernel.shape[-1]
        spans = [slice(n, n + side, self.stride) for n in range(1 - size // 2, 2 + size // 2)]
        for row, column in np.ndindex(size, size):
            yield self.kernel[..., row, column], (spans[row], spans[column])


@dataclass(frozen=True)
class Layer:
    terms: tuple[Convolution, ...]
    bias: Reals


@dataclass(frozen=True)
class Network:
    layers: tuple[Layer, ...]
    head: Reals
    """Applied to each channel's mean. A network that is cut short answers with those means."""
    head_bias: Reals


def trained(tensors: Mapping[str, Reals], blocks: int) -> Network:
    def weights(convolution: str, norm: str, *_: int) -> tuple[Reals, Reals]:
        gain = tensors[f"{norm}.weight"] / np.sqrt(tensors[f"{norm}.running_var"] + _NORM_EPSILON)
        bias = tensors[f"{norm}.bias"] - gain * tensors[f"{norm}.running_mean"]
        return tensors[f"{convolution}.weight"] * gain.reshape(-1, 1, 1, 1), bias

    return _assemble(weights, tensors["linear.weight"], tensors["linear.bias"], blocks)


def generated(rng: np.random.Generator, blocks: int) -> Network:
    def weights(_convolution: str, _norm: str, out: int, into: int) -> tuple[Reals, Reals]:
        return rng.normal(0, (9 * into) ** -0.5, (out, into, 3, 3)), rng.normal(0, 0.1, out)

    head = rng.normal(0, 0.1, (_CLASSES, 4 * FIRST_CHANNELS))
    return _assemble(weights, head, rng.normal(0, 0.1, _CLASSES), blocks)


def _assemble(weights: Weights, head: Reals, head_bias: Reals, blocks: int) -> Network:
    kernel, bias = weights("conv1", "bn1", FIRST_CHANNELS, COLOURS)
    layers = [Layer((Convolution(0, kernel / DEVIATION),), bias)]
    for block in range(blocks):
        stage, place = divmod(block, _BLOCKS_A_STAGE)
        name, source = f"layer{stage + 1}.{place}", len(layers)
        into, out = len(layers[-1].bias), FIRST_CHANNELS << stage
        stride = out // into
        kernel, bias = weights(f"{name}.conv1", f"{name}.bn1", out, into)
        layers.append(Layer((Convolution(source, kernel, stride),), bias))
        kernel, bias = weights(f"{name}.conv2", f"{name}.bn2", out, out)
        # Where channels double, the shortcut pads them with zeros on both sides.
        shortcut = np.eye(out, into, (into - out) // 2).reshape(out, into, 1, 1)
        terms = Convolution(source + 1, kernel), Convolution(source, shortcut, stride)
        layers.append(Layer(terms, bias))
    if blocks < BLOCKS:
        head, head_bias = np.eye(len(bias)), np.zeros(len(bias))
    return Network(tuple(layers), head, head_bias)
