"""A certificate for the reader's own table of losses, and a simulation of when to trust it."""

import json
from functools import cache
from typing import Annotated, Literal

import numpy as np
from numpy.typing import NDArray
from rounded import rounded_up

from pycore import bounds
from pycore.bounds import round_up
from pycore.certify import Certificate, certify, certify_risks
from pycore.lab import About, Accept, Bars, Confirmation, File, Range, Readout, Result, Seed, Table
from pycore.plots import Download, Heatmap

DELTA = 0.05
MOST_BARS, MOST_ROWS = 12, 200

ASSUMPTIONS = {
    "en": [
        "No model was trained, tuned or chosen on these examples.",
        "The examples are IID, and new data comes from the same distribution.",
        "The loss lies in [0, 1]. If zero_one_loss is true, it can only be 0 or 1.",
        "The models, N, the prior and delta were fixed before the losses were seen.",
        "models holds every model that was tried on these examples, and nothing else.",
        "bound is for the predictor that draws a model from the posterior for each example.",
        "union_bound is for union_bound_model alone.",
        "Each bound fails with probability at most delta. To report whichever is smaller, "
        "use smaller_of_the_two, for which each was computed at delta / 2.",
    ],
    "ko": [
        "어느 모델도 이 예제들로 학습하거나 조정하거나 선택하지 않았습니다.",
        "예제는 IID이고, 새 데이터도 같은 분포에서 나옵니다.",
        "손실은 [0, 1] 안에 있습니다. zero_one_loss가 true이면 0 또는 1만 가능합니다.",
        "모델, N, 사전분포, delta는 손실을 보기 전에 정했습니다.",
        "models에는 이 예제들로 평가한 모델이 빠짐없이 들어 있고, 모델이 아닌 것은 없습니다.",
        "bound는 예제마다 사후분포에서 모델을 새로 뽑는 예측기의 상계입니다.",
        "union_bound는 union_bound_model 하나의 상계입니다.",
        "각 상계가 어긋날 확률은 delta 이하입니다. 둘 중 작은 쪽을 보고하려면 "
        "각각 delta / 2로 계산한 smaller_of_the_two를 쓰세요.",
    ],
}


def certificate(
    delta: Annotated[float, Range(0.001, 0.5, log=True)] = DELTA,
    table: Annotated[File | None, Accept(".csv", ".tsv", ".txt")] = None,
    layout: Annotated[Literal["unsaid", "in_rows", "in_columns"], About("table")] = "unsaid",
    header: Annotated[Literal["unsaid", "has_names", "no_names"], About("table")] = "unsaid",
    meaning: Annotated[Literal["unsaid", "losses", "scores"], About("table")] = "unsaid",
    columns: Annotated[Confirmation | None, About("table")] = None,
) -> Result:
    """Certifies a CSV file of losses, once the reader has confirmed how it was read."""
    if table is None:
        return shown(NAMES, example(), delta, "example_table", "the lesson's made-up example")
    # Imported here, since only a reader with a file of their own needs the csv module.
    import readers_table

    asked, confirmed = readers_table.review(table, layout, header, meaning, columns)
    if confirmed is None:
        return asked
    return {
        **shown(confirmed.names, confirmed.losses, delta, table.name, confirmed.record),
        **asked,
    }


def shown(
    names: list[str], losses: NDArray[np.float64], delta: float, source: str, record: object
) -> Result:
    found = certify(losses, delta)
    ranked = np.argsort(found.risks, kind="stable")
    listed = ranked[:MOST_ROWS]
    return {
        "best_model": names[found.best],
        "finite_class_bound": rounded_up(found.union_bound, decimals=4),
        "bound": rounded_up(found.bound, decimals=4),
        "n": found.n,
        "masses": masses(names, found, np.sort(ranked[:MOST_BARS])),
        "download": Download("certificate.json", document(names, found, record)),
        "source": source,
        "models": len(names),
        "kind_of_loss": "zero_one" if found.zero_one else "graded",
        "smaller": Readout(smaller_of_the_two(found)[0], ".4f"),
        "empirical_risk": Readout(found.empirical_risk, ".4f"),
        "kl": Readout(found.kl, ".3f"),
        "ranking": Table(
            {
                "model": [names[at] for at in listed],
                "empirical_risks": found.risks[listed],
                "prior": found.prior[listed],
                "posterior": found.posterior[listed],
            },
            dict.fromkeys(["empirical_risks", "prior", "posterior"], ".4f"),
        ),
    }


def masses(names: list[str], found: Certificate, which: NDArray[np.intp]) -> Bars:
    series = {"prior": found.prior[which], "posterior": found.posterior[which]}
    return Bars([names[at] for at in which], series, x_label="model", y_label="mass")


def smaller_of_the_two(found: Certificate) -> tuple[float, Certificate]:
    halved = certify_risks(found.risks, found.n, found.delta / 2, zero_one=found.zero_one)
    return round_up(min(halved.bound, halved.union_bound), 4), halved


def document(names: list[str], found: Certificate, record: object) -> str:
    def short(values: NDArray[np.float64] | float) -> object:
        return np.round(values, 8).tolist()

    smaller, halved = smaller_of_the_two(found)
    winner = (
        {"model": names[halved.best]}
        if halved.union_bound <= halved.bound
        else {"posterior": short(halved.posterior)}
    )
    content = {
        "version": 1,
        "union_bound_model": names[found.best],
        "union_bound": round_up(found.union_bound, 6),
        "union_bound_method": "binomial tail" if found.zero_one else "kl (Chernoff)",
        "bound": round_up(found.bound, 6),
        "method": "Seeger-Maurer: kl(empirical_risk || bound) = (kl + log(2 sqrt(N) / delta)) / N",
        "N": found.n,
        "delta": found.delta,
        "empirical_risk": short(found.empirical_risk),
        "kl": short(found.kl),
        "smaller_of_the_two": {"bound": smaller, **winner},
        "zero_one_loss": found.zero_one,
        "assumptions": ASSUMPTIONS,
        "table": record,
        "models": names,
        "sample_risks": short(found.risks),
        "prior": short(found.prior),
        "posterior": short(found.posterior),
    }
    return json.dumps(content, ensure_ascii=False, indent=1) + "\n"


RIVALS_N, RIVALS_RISK = 1000, 0.2


def rivals(
    models: Annotated[int, Range(1, 100_000, log=True)] = 20,
    alike: Annotated[float, Range(0, 1, step=0.01)] = 0.5,
    leaked: Annotated[float, Range(0, 1, step=0.05)] = 0.0,
    seed: Seed = 0,
) -> Result:
    """Equally good models, which all agree on some examples and have memorised some others."""
    found = simulated(models, alike, leaked, seed)

    def judged(bound: float) -> Readout:
        return rounded_up(bound, "untrue" if bound < RIVALS_RISK else None)

    heights = {
        "best_risk": [found.risks.min()],
        "finite_class_bound": [round_up(found.union_bound)],
        "bound": [round_up(found.bound)],
    }
    return {
        "comparison": Bars(
            ["this_sample"],
            heights,
            y_label="risk",
            y_range=(0, 0.35),
            y_rules={"population_risk": RIVALS_RISK},
        ),
        "bound": judged(found.bound),
        "finite_class_bound": judged(found.union_bound),
        "best_risk": found.risks.min(),
        "kl": Readout(found.kl, ".2f"),
    }


@cache
def simulated(
    models: int = 20, alike: float = 0.5, leaked: float = 0, seed: int = 0
) -> Certificate:
    # Unlike the Generator's, this binomial draws the same in the browser.
    rng = np.random.RandomState(seed)
    unseen = rng.binomial(RIVALS_N, 1 - leaked)
    shared = rng.binomial(unseen, alike)
    errors = rng.binomial(shared, RIVALS_RISK) + rng.binomial(unseen - shared, RIVALS_RISK, models)
    return certify_risks(errors / RIVALS_N, RIVALS_N, DELTA, zero_one=True)


# The rest gives the example table, the figure and the numbers in the text.

NAMES = [f"m{number}" for number in range(1, 9)]
EXAMPLE_RISKS = np.array([0.16, 0.105, 0.1, 0.13, 0.1, 0.22, 0.11, 0.15])


@cache
def example() -> NDArray[np.float64]:
    """Made-up 0-1 losses. Like real models, these often stumble on the same examples."""
    rng = np.random.default_rng(1)
    shape = (1000, len(NAMES))
    ease = np.where(rng.random(shape) < 0.6, rng.random((shape[0], 1)), rng.random(shape))
    return (ease < EXAMPLE_RISKS).astype(float)


def example_file() -> Result:
    rows = [NAMES, *example().astype(int).astype(str).tolist()]
    return {"example_file": Download("losses.csv", "".join(",".join(r) + "\n" for r in rows))}


@cache
def certified(delta: float = DELTA) -> Certificate:
    return certify(example(), delta)


def concept() -> Result:
    found, first = certified(), example()[:40]
    return {
        "losses": Heatmap(
            np.arange(1, len(first) + 1), NAMES, {"loss": first.T}, x_label="example", range=(0, 1)
        ),
        "masses": masses(NAMES, found, np.arange(len(NAMES))),
        "best_risk": found.risks.min(),
        "bound": round_up(found.bound),
        "finite_class_bound": round_up(found.union_bound),
    }


def one_model() -> float:
    """The best model's bound, had it been the only one."""
    return float(bounds.binomial_upper(example().sum(axis=0).min(), len(example()), DELTA))
