"""The browser computes what the oracle and the host do."""

import json
from pathlib import Path

import numpy as np
import pytest

from tests.runtime.harness import run, values

CASES = json.loads((Path(__file__).parents[1] / "pycore/bounds/cases.json").read_text())

EVALUATE = """
import json
from pycore import bounds
from pycore.pac_bayes import evaluate

def f(given, keys):
    given = json.loads(given)
    result = evaluate(**given)
    arguments = result.empirical_risk, result.kl, given["n"], given["delta"]
    found = {"mcallester": bounds.mcallester(*arguments), "seeger": bounds.seeger(*arguments)}
    found |= {key: getattr(result, key) for key in keys.split() if key not in found}
    return {key: json.dumps(np.asarray(value).tolist()) for key, value in found.items()}
"""

IN_COMMON = [
    "random(500)",
    "normal(size=500)",
    "choice(6, 500, p=[0.1, 0.1, 0.2, 0.2, 0.3, 0.1])",
    "permutation(500)",
    "poisson(40, 500)",
    "beta(2, 5, 500)",
    "exponential(size=500)",
    "binomial(32, 0.1, 500)",
    "binomial(100_000, 0.3, 500)",
]
GENERATOR = [*IN_COMMON, "integers(0, 1000, 500)", "integers(0, 2**40, 500)"]
# Generator's streams may change with numpy's version, as multinomial's has; RandomState's may not.
FROZEN = [*IN_COMMON, "multinomial(1000, [0.2, 0.3, 0.5], 500)"]
DRAWS = [
    *(f"np.random.default_rng(309).{draw}" for draw in GENERATOR),
    *(f"np.random.RandomState(np.random.PCG64(309)).{draw}" for draw in FROZEN),
]


def test_every_oracle_case_agrees_without_the_extras(shared_tab):
    assert CASES
    for name, case in CASES.items():
        reply = run(
            shared_tab, EVALUATE, given=json.dumps(case["given"]), keys=" ".join(case["expected"])
        )
        for key, expected in case["expected"].items():
            found = json.loads(values(reply)[key])
            assert found == pytest.approx(expected, rel=1e-9, abs=1e-12), (name, key)
    assert "extras" not in shared_tab.evaluate("stages")


def test_seeded_draws_agree_with_the_host(shared_tab):
    for draw in DRAWS:
        expression = f"{draw}.ravel().tolist()"
        reply = run(shared_tab, f"def f(): return {{'draws': str({expression})}}")
        expected = eval(expression, {"np": np})
        assert json.loads(values(reply)["draws"]) == pytest.approx(expected, rel=1e-12), draw
    assert "extras" not in shared_tab.evaluate("stages")
