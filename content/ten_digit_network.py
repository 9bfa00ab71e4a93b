"""A network that names all ten digits, with one hidden layer and Gaussian noise on every weight."""

import math
import sys
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from straight_digits import SIDE, Examples, Floats

from pycore import gaussian

WIDTH = 0.02
"""The standard deviation of every weight, under both the prior and the posterior."""
BATCH, RATE, BLOCK = 100, 0.01, 250
# The c of the previous network's objective, for the risks and sample sizes that are met here.
SLOPE = 0.3


@dataclass(frozen=True)
class Recipe:
    images: int
    hidden: int
    steps: int
    reports: int
    jitters: bool


@dataclass(frozen=True)
class Network:
    """The mean weights: from the inputs to the hidden units, and from those to the ten scores."""

    first: Floats
    second: Floats

    def kl_from(self, prior: "Network") -> float:
        layers = ((self.first, prior.first), (self.second, prior.second))
        return sum(gaussian.kl_divergence(ours, WIDTH, theirs, WIDTH) for ours, theirs in layers)

    def errors(self, examples: Examples) -> int:
        """How many examples the network gets wrong with every weight at its mean."""
        wrong = 0
        for start in range(0, len(examples), BLOCK):
            block = examples[start : start + BLOCK]
            scores = times(np.maximum(times(block.inputs(), self.first), 0), self.second)
            wrong += int((scores.argmax(axis=1) != block.digits).sum())
        return wrong

    def sampled_risk(self, examples: Examples, draws: int, rng: np.random.Generator) -> float:
        """The share of errors in so many draws, each of an example and a network of its own."""
        picks, wrong = np.sort((rng.random(draws) * len(examples)).astype(np.int64)), 0
        for block in np.array_split(picks, math.ceil(draws / 1000)):
            distinct, place = np.unique(block, return_inverse=True)
            x = examples[distinct].inputs()
            inputs = noisy(times(x, self.first)[place], lengths(x)[place], rng)
            hidden = np.maximum(inputs, 0)
            scores = noisy(times(hidden, self.second), lengths(hidden), rng)
            wrong += int((scores.argmax(axis=1) != examples.digits[block]).sum())
        return wrong / draws

    def gradient(self, x: Floats, labels: Floats, *, of_errors: bool) -> list[Floats]:
        """Of the cross-entropy, or of the softmax's weight on the wrong digits."""
        hidden = np.maximum(times(x, self.first), 0)
        scores = times(hidden, self.second)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True)
        by_score = (chances - labels) / len(x)
        if of_errors:
            by_score *= (chances * labels).sum(axis=1, keepdims=True)
        by_input = times(by_score, self.second.T) * (hidden > 0)
        return [times(x.T, by_input), times(hidden.T, by_score)]


def times(left: Floats, right: Floats) -> Floats:
    # The browser's numpy has no fast library for `@`, and its einsum is twice as quick.
    if sys.platform == "emscripten":
        return np.einsum("ij,jk->ik", left, np.ascontiguousarray(right))
    return np.asarray(left @ right)


def lengths(rows: Floats) -> Floats:
    return np.asarray(np.sqrt((rows * rows).sum(axis=1, keepdims=True)))


def noisy(centres: Floats, input_lengths: Floats, rng: np.random.Generator) -> Floats:
    """For a fixed input x, each w·x is an independent Gaussian with the width WIDTH·‖x‖."""
    return centres + WIDTH * input_lengths * rng.standard_normal(centres.shape)


def on_grid(weights: Floats) -> Floats:
    """Training amplifies the last digit, in which machines differ. Rounding keeps them in step."""
    return np.rint(weights * 2**14) / 2**14


def train_prior(examples: Examples, recipe: Recipe) -> Iterator[tuple[int, Network]]:
    """Adam on the cross-entropy, with no KL. Yields at evenly spaced steps."""
    rng, hidden, steps = np.random.default_rng(0), recipe.hidden, recipe.steps
    shapes = [(SIDE * SIDE + 1, hidden), (hidden, 10)]
    layers = [on_grid(rng.standard_normal(shape) / math.sqrt(shape[0])) for shape in shapes]
    momenta, powers = [0 * x for x in layers], [0 * x for x in layers]
    for step in range(1, steps + 1):
        batch = examples[(rng.random(BATCH) * len(examples)).astype(np.int64)]
        x = batch.jittered_inputs(rng) if recipe.jitters else batch.inputs()
        labels = np.eye(10)[batch.digits]
        rate = RATE * (1 - (step - 1) / steps) * math.sqrt(1 - 0.99**step) / (1 - 0.9**step)
        for at, gradient in enumerate(Network(*layers).gradient(x, labels, of_errors=False)):
            momenta[at] += (gradient - momenta[at]) / 10
            powers[at] += (gradient**2 - powers[at]) / 100
            layers[at] = on_grid(layers[at] - rate * momenta[at] / (np.sqrt(powers[at]) + 1e-6))
        if step % (steps // recipe.reports) == 0:
            yield step, Network(*layers)


def train_posterior(prior: Network, examples: Examples) -> Network:
    """One pass of gradient descent on the error rate plus KL / (SLOPE·N), from the prior's mean."""
    centres = layers = [prior.first, prior.second]
    reach = WIDTH**2 * SLOPE * len(examples)
    for step, start in enumerate(range(0, len(examples), BATCH), 1):
        batch = examples[start : start + BATCH]
        slopes = Network(*layers).gradient(batch.inputs(), np.eye(10)[batch.digits], of_errors=True)
        layers = [
            layer - (layer - centre + reach * slope) / (step + 10)
            for layer, centre, slope in zip(layers, centres, slopes, strict=True)
        ]
    return Network(*map(on_grid, layers))
