import assert from "node:assert/strict";
import { test } from "node:test";
import { typeset } from "../../scripts/node/formulas";

const WRITTEN = String.raw`
  \log\frac{2\sqrt N}{\delta}    log(2√N/δ)
  \sqrt{a+b}                     √(a+b)
  \sqrt{a}b                      √(a)b
  \sqrt[3]{x}                    (x)^(1/3)
  \frac{a+b}{2n}                 (a+b)/(2n)
  \frac12x+\frac1y               (1/2)x+1/y
  \frac{\log20}{64}              (log20)/64
  \frac{\frac{a}{b}}{c}          (a/b)/c
  {\frac{a}{b}}^2                (a/b)^2
  e^{-2n}                        e^(−2n)
  x^2y                           x^(2)y
  (a+b)^2<x_i^2                  (a+b)^2<x_i^2
  x_{i+1}                        x_(i+1)
  f'                             f′
  \hat{R}(h)-\bar{x}             R̂(h)−x̄
  \widehat{a+b}                  (a+b)̂
  \overline{x}                   x̅
  0.\overline{12}                0.1̅2̅
  \cancel{2}x                    2̶x
  \boxed{a+b}c                   (a+b)c
  \boxed{a=b}                    a=b
  \underbrace{a+b}_{n}=\overbrace{c}^{m}    a+b=c
  \binom{n}{k}                   (n choose k)`;

test("a formula keeps its meaning as plain text", () => {
  for (const line of WRITTEN.trim().split("\n")) {
    const [tex = "", text] = line.trim().split(/ {2,}/);
    const [set] = typeset({ formulas: [[tex, false]], macros: {}, maxExpand: 1000 });
    assert.equal(set && "text" in set && set.text, text, tex);
  }
});
