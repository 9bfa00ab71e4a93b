"""What the first eight units say will happen does happen, at the settings that they name."""

import math
import re

import numpy as np
import pytest
from pytest import approx

from pycore import bounds, pac_bayes, threshold
from tests.content.units import (
    Outcomes,
    Shown,
    names,
    source,
)

UNITS = [
    "risk-and-sampling",
    "markov-to-hoeffding",
    "pac-and-occam",
    "kl-and-change-of-measure",
    "pac-bayes",
    "tighter-bounds",
    "priors-that-peek",
    "majority-vote",
]
outcome = Outcomes(UNITS)


@pytest.mark.parametrize(("unit", "title"), outcome.prompts)
def test_a_prompt_turns_out_as_its_solution_says(unit, title):
    outcome.check(unit, title)


def test_no_outcome_is_left_without_its_prompt():
    assert set(outcome.checks) == set(outcome.prompts)


@pytest.mark.parametrize("unit", UNITS)
def test_a_number_on_the_right_of_an_inequality_is_rounded_up(unit):
    for expression in re.findall(r"\\le ?\{\{ ([^}]*) \}\}", source(unit)):
        value = eval(re.sub(r":\.\d[fe]$", "", expression), names(unit))
        digits = int(expression[-2]) if expression.endswith("f") else 3
        assert round(value, digits) >= value, expression


@outcome("risk-and-sampling", "Four times the data")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["deviation"] == approx(before["deviation"] / 2, rel=0.06)
    assert shown["mean"] == approx(before["mean"], abs=0.005)


@outcome("risk-and-sampling", "Pure noise")
def _(shown, lesson):
    assert [shown.then(t=t)["mean"] for t in "012345"] == approx([0.5] * 6, abs=0.01)
    assert shown["deviation"] == approx(lesson["deviation"](0.5, 32), rel=0.05)
    assert shown["deviation"] > shown.at_defaults()["deviation"]


@outcome("risk-and-sampling", "Let the sample choose")
def _(shown, lesson):
    assert shown["population_risk"] == approx(0.5)
    assert [round(shown.then(seed=seed)["mean"], 1) for seed in range(5)] == [0.4] * 5


@outcome("markov-to-hoeffding", "Four times the data")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["markov_tail"] == before["markov_tail"]
    assert shown["chebyshev_tail"] == approx(before["chebyshev_tail"] / 4, abs=1e-3)
    assert shown["hoeffding_tail"] == approx(before["hoeffding_tail"] ** 4, rel=0.05)
    assert shown["exact_tail"] < math.exp(-2 * 128 * 0.2**2) <= shown["hoeffding_tail"]


@outcome("markov-to-hoeffding", "A good classifier")
def _(shown, lesson):
    assert shown["exact_tail"] < shown["chebyshev_tail"] < shown["hoeffding_tail"]


@outcome("markov-to-hoeffding", "A single example")
def _(shown, lesson):
    assert [shown["markov_tail"], shown["exact_tail"]] == approx([0.5, 0.5])


@outcome("pac-and-occam", "A thousand rivals")
def _(shown, lesson):
    assert shown.at_defaults()["single_failures"] > 0.05 > shown["union_failures"]
    assert shown["single_failures"] > 0.999
    assert (shown.note("single_bound"), shown.note("union_bound")) == ("fails", None)


@outcome("pac-and-occam", "Will more data rescue it?")
def _(shown, lesson):
    assert shown["single_failures"] > 0.99
    assert shown.then(n=32)["single_bound"] < shown["single_bound"] < 0.5


@outcome("pac-and-occam", "Take away the noise")
def _(shown, lesson):
    noisy = shown.at_defaults()
    assert (shown.note("guaranteed_size"), shown["guaranteed_size"]) == ("realizable", 48)
    assert shown["observed_size"] < min(shown["guaranteed_size"], noisy["observed_size"])
    assert noisy["observed_size"] < noisy["guaranteed_size"]


@outcome("kl-and-change-of-measure", "All on the winner")
def _(shown, lesson):
    assert shown["total_cost"] == approx(10 * 2 / 32 + math.log(6))
    assert shown["total_cost"] > shown.then(w1=2, w3=2)["total_cost"] > shown["least_cost"]


@outcome("kl-and-change-of-measure", "Beat the Gibbs posterior")
def _(shown, lesson):
    assert 0 < shown["excess_cost"] < 0.005
    for name in (f"w{t}" for t in threshold.THRESHOLDS):
        for change in (-1, 1, 20):
            moved = shown.then(**{name: shown.settings[name] + change})
            assert 0 < moved["excess_cost"] == approx(moved["kl_to_gibbs"])


@outcome("kl-and-change-of-measure", "Listen less to the sample")
def _(shown, lesson):
    assert shown["excess_cost"] < 0.02
    assert lesson["gibbs"](shown.settings["beta"]) == approx([1 / 6] * 6, abs=0.06)
    assert lesson["gibbs"](100)[2] > 0.999


@outcome("pac-bayes", "Trust the sample completely")
def _(shown, lesson):
    assert (shown["kl"], shown["lambda_used"]) == (approx(math.log(6)), 32)
    assert shown.then(beta=32)["bound"] < shown["bound"] < shown.at_defaults()["bound"]


@outcome("pac-bayes", "Favour the wrong classifier")
def _(shown, lesson):
    assert shown["bound"] > max(shown.at_defaults()["bound"], shown["population_risk"])
    overruled = shown.then(beta=32)
    assert overruled["bound"] < shown["bound"]
    assert overruled["kl"] > math.log(6)
    assert np.argmax(overruled["classifiers"]["posterior"]) == 2


@outcome("pac-bayes", "Take 100,000 examples")
def _(shown, lesson):
    assert shown["empirical_risk"] == approx(shown["population_risk"], abs=0.003)
    assert shown["lambda_used"] == 128
    assert shown["penalty"] > math.log(160) / 128


@outcome("pac-bayes", "Just one sample")
def _(shown, lesson):
    first = Shown(lesson["explore"], {})
    assert shown["mean_gap"] == approx(first["bound"] - first["population_risk"])


@outcome("pac-bayes", "Ten thousand samples")
def _(shown, lesson):
    assert (shown["failures"], shown["failures_allowed"]) == (0, 500)
    assert shown["smallest_gap"] > 0


@outcome("pac-bayes", "Try to make it fail")
def _(shown, lesson):
    assert 0 < shown["failures"] < shown["failures_allowed"] / 10


def ranking(shown):
    return sorted(["grid_bound", "mcallester", "seeger", "catoni"], key=shown.get)


@outcome("tighter-bounds", "A much larger sample")
def _(shown, lesson):
    assert ranking(shown.at_defaults())[0] == "catoni"
    for seed in range(5):
        assert ranking(shown.then(seed=seed)) == ["seeger", "mcallester", "grid_bound", "catoni"]
    assert shown["seeger"] == approx(shown["sample_risk"], abs=0.01)


@outcome("tighter-bounds", "A $c$ made for large samples")
def _(shown, lesson):
    assert shown["seeger"] - 0.003 < shown["catoni"] < shown["seeger"]
    assert shown.then(n=32).note("catoni") == "vacuous"


@outcome("tighter-bounds", "Almost no errors")
def _(shown, lesson):
    assert shown["mcallester"] > 10 * max(shown["seeger"], shown["catoni"])


@outcome("priors-that-peek", "Only six contestants")
def _(shown, lesson):
    assert max(shown["exact"], shown["simulated"]) < 0.05 < shown.then(m=1000)["simulated"]
    assert shown.then(m=1000)["mean_bound"] < shown["mean_bound"]


@outcome("priors-that-peek", "Ten thousand contestants")
def _(shown, lesson):
    honest, split = shown.then(strategy="honest"), shown.then(strategy="held_out")
    assert shown["exact"] > 0.9
    assert max(honest["simulated"], split["simulated"]) < 0.001
    shift = lesson["penalty"](math.log(shown.settings["m"])) - lesson["penalty"]()
    assert honest["mean_bound"] - shown["mean_bound"] == approx(shift, abs=1e-3)
    assert split["exact"] == approx(split.then(m=2)["exact"])
    assert split["mean_bound"] > 0.8


@outcome("priors-that-peek", "A poor starting prior")
def _(shown, lesson):
    none, _, quarter, _, most = shown["by_share"]["bound"]
    assert quarter < none - 0.02 and most > none
    assert shown["by_share"]["kl"][2] < shown["by_share"]["kl"][0] / 2
    uniform = shown.at_defaults()["by_share"]["bound"]
    assert min(uniform) > uniform[0] - 0.01


@outcome("majority-vote", "A hundred times the data")
def _(shown, lesson):
    gibbs, doubled, _ = shown["values"]["bound"]
    assert gibbs < shown.at_defaults()["values"]["bound"][0] < shown["vote_risk"]
    assert 0.9 < doubled < 1 < shown["values"]["population_risk"][2]


@outcome("majority-vote", "A posterior that has learned")
def _(shown, lesson):
    assert shown["vote_risk"] > shown["values"]["bound"][0]
    assert shown["exceeded"] > 0.5
    stated = lesson["typical"](**shown.settings)
    assert shown["values"]["bound"][0] == approx(stated.gibbs_bound, abs=0.02)
    assert stated.gibbs_risk < lesson["typical"](shown.settings["tilt"]).gibbs_risk
    sure = shown.then(beta=100)
    assert sure["vote_risk"] == approx(sure["values"]["population_risk"][0], abs=1e-3)
    assert sure["vote_risk"] < sure["values"]["bound"][0]


@outcome("majority-vote", "A varied committee")
def _(shown, lesson):
    _, doubled, tandem = shown["values"]["bound"]
    assert 3 * shown["vote_risk"] < shown["values"]["population_risk"][0] < tandem < doubled


@outcome("majority-vote", "A committee of one")
def _(shown, lesson):
    _, doubled, tandem = shown["values"]["bound"]
    assert tandem == approx(2 * doubled, rel=0.03)


def test_the_flagship_shows_its_bound_rounded_up_and_keeps_the_value():
    shown = Shown(names("pac-bayes")["explore"], {"beta": 0})
    for seed in range(8):
        again = shown.then(seed=seed)
        assert again["bound"] == approx(again["empirical_risk"] + again["penalty"], rel=1e-12)
        assert 0 <= float(again.items_by_name["bound"]["text"]) - again["bound"] < 0.001


def test_the_finite_class_bound_beats_the_flagships_at_every_beta():
    reference = names("pac-bayes")["reference"]
    least = min(reference(beta).bound for beta in [0, 10, *pac_bayes.LAMBDAS, 1000])
    assert bounds.union_upper(2 / 32, 32, 0.05, 6) < least == reference(32).bound


@pytest.mark.parametrize("n", [10, 32, 1000, 2500])
def test_splitting_delta_over_a_hundred_values_of_c_does_not_beat_the_kl_bound(n):
    risks, c = np.linspace(0, 0.5, 11)[:, None], np.geomspace(0.01, 20, 100)
    split = bounds.catoni(risks, 1, n, 0.05 / 100, c).min(axis=1)
    assert np.all(bounds.seeger(risks[:, 0], 1, n, 0.05) <= split + 1e-9)


def test_the_pictures_of_the_sample_have_its_errors():
    losses = names("kl-and-change-of-measure")["reference_losses"]()
    assert losses.shape == (6, 32)
    assert losses.sum(axis=1).tolist() == [15, 9, 2, 9, 14, 17]
    chosen_on, tested_on = names("priors-that-peek")["winner_halves"]()
    assert chosen_on <= 5 and tested_on >= 7
