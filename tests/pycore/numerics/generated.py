"""Seeded expressions over integers that are large enough to overflow 32 bits."""

import random

SOURCES = [
    "np.array({L})", "np.arange(70_000, 70_004)",
    "np.asarray({L})", "(np.arange(4) + {N})", "np.full(4, {N})",
    "np.array({L}, dtype={T})", "np.array({L}).astype({T})", "np.ones(4, {T})",
    "np.linspace(0, {N}, 4).astype(int)", "np.r_[{L}]", "np.sort({L})", "np.argsort({L})",
    "np.random.RandomState({K}).randint({N}, size=4)", "np.random.RandomState({K}).permutation(4)",
]  # fmt: skip
STEPS = [
    "({A} + {A})", "({A} - {A})", "({A} * {A})", "({A} * {K})", "({A} ** 2)", "({A} // {K})",
    "({A} % {K})", "({A} << {K})", "({A} & {A})", "(({A} > {K}) * {N})", "({K} - ({A} > {A}))",
    "np.multiply({O}, {O})", "np.add({O}, {K})", "np.square({O})", "np.maximum({O}, {O})",
    "np.abs({O})", "np.gcd({O}, {O})", "np.cumsum({O})", "np.cumprod({O})", "{A}.cumsum()",
    "({A} > {K}).cumsum()", "np.where({A} > {K}, {O}, {K})", "np.where({A} > {K}, {N}, {K})",
    "np.roll({O}, {K})", "np.flip({O})", "np.clip({O}, 1, 100)", "np.diff({O}, prepend={K})",
    "np.convolve({O}, {O}, 'same')", "np.outer({O}, {O})[1]", "np.outer({O}, {O}).sum(axis=0)",
    "np.take({O}, {A}.argsort(kind='stable'))", "np.searchsorted(np.sort({O}), {O})",
    "np.concatenate([{O}, {O}])[2:6]", "np.polyval([1, 2, 3], {O})", "{A}.astype({T})",
    "np.add.accumulate({O})", "np.repeat({O}, np.ones(4, int))", "np.full_like({O}, {K})",
]  # fmt: skip
ENDS = [
    "{A}", "{A}.sum()", "{A}.prod()", "np.sum({O})", "np.prod({O})", "np.dot({O}, {O})",
    "{A} @ {A}", "{A}.max()", "np.min({O})", "{A}.argmax()", "sum({A} > {K})", "np.ptp({O})",
    "np.trace(np.outer({O}, {O}))", "np.unique({O})", "np.vdot({O}, {O})",
]  # fmt: skip
TYPES = ["int", "int", "np.int64", "np.int32", "'int32'", "np.int_", "np.uint32"]


def expressions(seed, count):
    chance = random.Random(seed)

    def filled(forms, depth):
        first, *rest = chance.choice(forms).split("{")
        return first + "".join(part(piece[0], depth) + piece[2:] for piece in rest)

    def part(kind, depth):
        if kind == "L" or (kind == "O" and chance.random() < 0.3):
            return str([chance.randrange(1, 200_000) for _ in range(4)])
        if kind in "AO":
            return filled(STEPS, depth - 1) if depth else filled(SOURCES, 0)
        sizes = {"N": chance.randrange(50_000, 2_000_000), "K": chance.randrange(1, 20)}
        return chance.choice(TYPES) if kind == "T" else str(sizes[kind])

    made = (filled(ENDS, chance.randrange(3)) for _ in range(count))
    return [f"value = {text}; value.tolist(), value.dtype.name" for text in made]
