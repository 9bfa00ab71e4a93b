"""What the four units of part two say will happen does happen, at the settings that they name."""

import numpy as np
import pytest
from pytest import approx

from tests.content.units import (
    Outcomes,
    Shown,
    curve,
    finished,
    names,
)

UNITS = ["when-it-wins", "continuous-classes", "neural-network", "your-own-models"]
outcome = Outcomes(UNITS)


@pytest.mark.parametrize(("unit", "title"), outcome.prompts)
def test_a_prompt_turns_out_as_its_solution_says(unit, title):
    outcome.check(unit, title)


def test_no_outcome_is_left_without_its_prompt():
    assert set(outcome.checks) == set(outcome.prompts)


def assert_crosses_once(shown, between):
    leads = curve(shown, "race", "pac_bayes_bound") < curve(shown, "race", "finite_class_bound")
    assert leads.tolist() == [m >= between[1] for m in shown.items_by_name["race"]["x"]]
    assert shown.note("pac_bayes_bound") == "tighter"


@outcome("when-it-wins", "Go all the way")
def _(shown, lesson):
    thousand = shown.then(m=1001)
    assert shown["finite_class_bound"] > thousand["finite_class_bound"] + 0.04
    assert shown["pac_bayes_bound"] == approx(thousand["pac_bayes_bound"], abs=0.001)
    assert_crosses_once(shown, lesson["crossing"]())
    assert shown.at_defaults().note("finite_class_bound") == "tighter"
    assert all(200 < lesson["crossing"](seed=seed)[1] < 1002 for seed in range(12))


@outcome("when-it-wins", "Give both their best form")
def _(shown, lesson):
    assert_crosses_once(shown, lesson["crossing"]("sharp"))
    assert lesson["crossing"]("sharp")[0] > lesson["crossing"]()[1]


@outcome("when-it-wins", "Count only 201 of them")
def _(shown, lesson):
    assert shown["finite_class_bound"] < 0.195 < 0.225 < shown["pac_bayes_bound"]
    assert shown.note("finite_class_bound") == "tighter"
    assert len(set(curve(shown, "race", "finite_class_bound")[-10:])) == 1
    assert shown.then(coarse=4).note("pac_bayes_bound") == "tighter"
    assert lesson["coarse_wins"](201) == lesson["coarse_wins"](50) == 60
    assert lesson["every_spacing"]() < shown["pac_bayes_bound"]


@outcome("when-it-wins", "Nothing to learn")
def _(shown, lesson):
    assert lesson["stretches"](10**6, 0.5).errors.min() < 100
    assert shown["pac_bayes_bound"] > shown["population_risk"] == approx(0.5)
    assert shown["kl"] < shown["log_m"] / 3


def test_a_rough_posterior_already_beats_counting():
    lesson = names("when-it-wins")
    fine = lesson["duel"](10**6)
    assert fine.pac_bayes < lesson["share_bound"]() < fine.finite_class


def test_counting_a_coarse_class_of_lines_beats_the_margin_bound():
    lesson = names("continuous-classes")
    assert lesson["counted"](*lesson["NARROW"]) == lesson["counted"]() < lesson["fit"]().bound


@outcome("continuous-classes", "Close the gap")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["bound"] == lesson["fit"](*lesson["NARROW"]).bound > before["bound"] + 0.05
    assert 0 < shown["margin"] < before["margin"] / 2
    assert before["kl"] < shown["kl"] < 2 * before["kl"]
    assert shown["empirical_risk"] > 3 * before["empirical_risk"]


@outcome("continuous-classes", "Be surer than you need to be")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["bound"] > 3 * before["bound"] and shown["empirical_risk"] < 1e-6
    assert (shown["kl"], shown["margin"]) == approx((9 * before["kl"], before["margin"]))


@outcome("continuous-classes", "Put a dot on the wrong side")
def _(shown, lesson):
    assert shown["bound"] == lesson["fit"](*lesson["OUTLIER"]).bound < 0.5
    assert shown["margin"] < -0.5
    added = shown["empirical_risk"] - shown.at_defaults()["empirical_risk"]
    assert added == approx(1 / 12, abs=0.015)


@outcome("continuous-classes", "A hundred times the data")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["n"] == 100 * before["n"]
    assert shown["kl"] > 2 * before["kl"] and shown["bound"] < before["bound"] / 10


@outcome("neural-network", "Use all 60,000 images")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["test_risk"] < shown["bound"] < min(0.12, 2 / 3 * before["bound"])
    assert 1.7 < shown["kl"] / before["kl"] < 2.7
    assert shown["test_risk"] < before["test_risk"]
    assert shown["bound"] - shown["test_risk"] < before["bound"] - before["test_risk"]


@outcome("neural-network", "Train the usual way")
def _(shown, lesson):
    before = shown.at_defaults()
    assert shown["test_risk"] < before["test_risk"] - 0.01
    assert shown["bound"] > 0.7 and shown["kl"] > 10 * before["kl"]


@outcome("neural-network", "Random labels")
def _(shown, lesson):
    assert 0.5 < shown["bound"] < 0.57
    assert shown["test_risk"] == approx(0.5, abs=0.015)
    assert shown["kl"] < shown.at_defaults()["kl"] / 10


@outcome("neural-network", "Memorise the noise")
def _(shown, lesson):
    assert shown.settings["hidden"] * 14 * 14 > shown.settings["n"]
    assert shown["empirical_risk"] < 0.35 and shown["test_risk"] == approx(0.5, abs=0.015)
    assert shown["kl"] > 5 * shown.settings["n"] and shown["bound"] > 0.999


def test_the_text_describes_the_network_that_the_reader_trains():
    lesson = names("neural-network")
    shown, report = Shown(finished(lesson["learn"]), {}), lesson["trained"]()
    assert (shown["bound"], shown["test_risk"]) == (report.bound, report.test_risk)
    assert report.test_risk < report.bound < 0.22 < 1 < lesson["counting_bound"]()
    assert 0 < report.bound - lesson["without_choices"]() < 0.005
    falling = curve(shown, "descent", "bound")
    assert falling[0] > 0.5 and falling.argmin() == len(falling) - 1
    assert np.all(falling > curve(shown, "descent", "test_risk"))


def test_the_networks_rivals_do_as_the_text_says():
    lesson = names("neural-network")
    ours, compressed, tested = (
        lesson[x] for x in ("trained", "compression_bound", "test_set_bound")
    )
    assert compressed(10000) > ours(10000).bound + 0.02
    assert compressed(60000) == approx(ours(60000).bound, abs=0.003)
    assert lesson["sparse_bound"](10000) > ours(10000).bound
    assert lesson["sparse_bound"](60000) < ours(60000).bound
    assert all(tested(n) < 0.6 * ours(n).bound for n in (1000, 10000, 60000))


@outcome("your-own-models", "Be fifty times as sure")
def _(shown, lesson):
    assert 1 < shown["bound"] / shown.at_defaults()["bound"] < 1.1


@outcome("your-own-models", "Let the training data in")
def _(shown, lesson):
    for again in (shown.then(seed=seed) for seed in range(10)):
        assert again.note("bound") == again.note("finite_class_bound") == "untrue"
    assert shown.at_defaults().note("finite_class_bound") is None


@outcome("your-own-models", "A great many different models")
def _(shown, lesson):
    assert 0.2 < shown["finite_class_bound"] < shown["bound"]


@outcome("your-own-models", "A great many near copies")
def _(shown, lesson):
    assert 0.2 < shown["bound"] < shown["finite_class_bound"] and shown["kl"] < 0.2
    assert lesson["simulated"](20, 0.99).union_bound < shown["bound"]


def test_the_example_table_has_two_leaders_and_favours_counting():
    found = names("your-own-models")["certified"]()
    assert np.sort(found.posterior)[-2:] == approx([0.5, 0.5], abs=0.005)
    assert (found.risks == found.risks.min()).sum() == 2 and found.union_bound < found.bound
