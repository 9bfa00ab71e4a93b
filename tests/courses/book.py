"""A small book in two languages, with parts, a glossary and references between its lessons."""

FILLER = "\n\n".join(["Words that only make the page long. " * 12] * 8)
WIDE = "\n".join(
    "| " + " | ".join(cells) + " |"
    for cells in (
        ["name", *(f"column{n:02}" for n in range(1, 20))],
        ["---"] * 20,
        ["first", *(f"{n}.0625" for n in range(101, 120))],
    )
)
MEANS = f"""# Means

The start, long before any variance.

## HEADING_ONE

{FILLER}

::: theorem Linearity {{#linear}}
Always $\\mathcal{{E}}(X + Y) = \\mathcal{{E}}X + \\mathcal{{E}}Y$, as [](#sum) has it.
:::

$$s = \\sum_i x_i$$ {{#sum}}

:::: stepper bars
::: step One
The first step.
:::
::: step Two
The second step names the centroid.
:::
::::

{FILLER}

## HEADING_TWO

The **sample mean** is that sum over $n$, within $\\delta$ by Rényi\u2019s rule.

::: proof {{folded}}
A telescoping argument.
:::

{FILLER}
"""
SPREAD = f"""---
summary: How far the values lie apart.
---
# Spread

By [](means.md#linear) and [](means.md#sum), the sample mean is unbiased. Sample means vary, and
the sample mean most of all. See [](notes.md#aside).

## Variance

::: exercise Squares
Square the deviations.
:::

Take your time.

::: solution
They are never negative.

![A sketch](sketch.svg)
:::

::: question {{#pick}}
Which is larger?

- [ ] One
- [x] Two
:::

::: question {{#type answer=4}}
What is twice two?
:::

{WIDE}

$$\\frac{{{"a + " * 60} omega}}{{2}}$$
"""
GLOSSARY = """---
title: Glossary
unit: false
---
| Term | Meaning | Unit |
|---|---|---|
| Sample mean | The sum $\\mathfrak{S}$ over the count | [1](means.md) |
"""
FILES = {
    "site.yml": """
title: Statistics
outline:
  - part: Centre
    chapters: [means.md]
  - part: Width
    chapters: [spread.md, tails.md]
""",
    "means.md": MEANS.replace("HEADING_ONE", "Sums").replace("HEADING_TWO", "Averages"),
    "means.ko.md": MEANS.replace("HEADING_ONE", "합")
    .replace("HEADING_TWO", "평균")
    .replace("Words that only make the page long. ", "길이를 채우는 글입니다. "),
    "means.py": "from pycore.lab import Bars\ndef bars(): return {'b': Bars([1], {'y': [2]})}",
    "spread.md": SPREAD,
    "sketch.svg": '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">parabola</text></svg>',
    "tails.md": "# Tails\n\nThe last unit, after [](spread.md).",
    "notes.md": "---\nunit: false\n---\n# Notes\n\n::: lemma {#aside}\nA small thing.\n:::",
    "glossary.md": GLOSSARY,
}
