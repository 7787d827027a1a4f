from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from sklearn.datasets import load_digits
from sklearn.metrics import adjusted_rand_score

import clusterbook as cb
from clusterbook import datasets
from clusterbook.reporting.judging.agreement import (
    agreed_subdivision,
    agreement_within,
    mean_agreement,
)
from clusterbook.reporting.judging.candidates import Candidates
from clusterbook.reporting.judging.choice import Search
from clusterbook.reporting.judging.density import LocalDensity
from clusterbook.reporting.judging.judges import Vote, by_jump
from clusterbook.reporting.judging.plateaus import kurtosis, merge_plateaus
from clusterbook.reporting.tables.points import Points
from tests.benchmarks.report_quality.tables import disk
from tests.support import same_partition, seeds

LINE = np.r_[0:20, 100:120].astype(float)[:, None]
HALVES, QUARTERS = Vote("halves", np.arange(40) // 20), Vote("quarters", np.arange(40) // 10)


def test_support_is_the_mean_of_scikit_learns_index():
    votes = [np.arange(24) // size for size in (12, 6, 6, 4)]
    expected = [np.mean([adjusted_rand_score(a, b) for b in votes]) for a in votes]
    assert np.allclose(mean_agreement(votes), expected)


@settings(max_examples=20)
@given(seeds)
def test_agreement_within_is_kappa_over_the_pairs_kept_together(seed):
    coarse, a, b = np.random.default_rng(seed).integers(3, size=(3, 30))
    i, j = np.array([(i, j) for i, j in combinations(range(30), 2) if coarse[i] == coarse[j]]).T
    in_a, in_b = a[i] == a[j], b[i] == b[j]
    by_chance = in_a.mean() * in_b.mean() + (~in_a).mean() * (~in_b).mean()
    kappa = (np.mean(in_a == in_b) - by_chance) / (1 - by_chance)
    assert agreement_within(coarse, a, b) == pytest.approx(kappa, abs=1e-12)
    whole = np.zeros(30, dtype=int)
    assert agreement_within(whole, a, b) == pytest.approx(adjusted_rand_score(a, b), abs=1e-12)


def test_a_subdivision_needs_half_of_the_judges():
    assert agreed_subdivision(LINE, HALVES, [HALVES] * 2 + [QUARTERS] * 2) is QUARTERS
    assert agreed_subdivision(LINE, HALVES, [HALVES] * 3 + [QUARTERS] * 2) is None


def test_a_subdivision_needs_agreement_on_the_new_borders():
    crossed = Vote("crossed", 2 * HALVES.labels + np.arange(40) % 2)
    assert agreed_subdivision(LINE, HALVES, [HALVES] * 2 + [QUARTERS, crossed]) is None


def test_rings_are_not_subdivided():
    X, ring = datasets.rings(200)
    rings, arcs = Vote("rings", ring), Vote("arcs", 2 * ring + (X[:, 0] > 0))
    assert agreed_subdivision(X, rings, [rings, arcs, arcs]) is None


def test_single_linkage_passes_over_outliers_to_the_largest_jump():
    # Groups of ten, with gaps of 3, 31 and 41, and one far point.
    x = np.r_[0:10, 12:22, 52:62, 102:112, 900].astype(float)
    vote = by_jump(Candidates(Points.of(x[:, None])))
    assert same_partition(vote.labels, np.repeat([0, 1, 2], [20, 10, 11]))


def test_thin_spirals_with_chance_gaps_stay_whole():
    rng, arm = np.random.default_rng(0), np.repeat([0, 1], 300)
    t = rng.random(600)
    angle = 2 * np.pi * (t + arm / 2)
    X = (1 + 2 * t[:, None]) * np.c_[np.cos(angle), np.sin(angle)] + rng.normal(0, 0.02, (600, 2))
    assert same_partition(cb.report(X).segments, arm)


def test_digits_are_not_left_at_their_broadest_division():
    X, digit = load_digits(return_X_y=True)
    found = cb.report(X)
    assert adjusted_rand_score(digit, found.segments) > 0.7


def test_kurtosis_of_a_gaussian_is_in_standard_errors():
    rng = np.random.default_rng(0)
    scores = [kurtosis(rng.normal(size=(500, 3)) @ rng.normal(size=(3, 3))) for _ in range(300)]
    assert np.mean(scores) == pytest.approx(0, abs=0.2)
    assert np.std(scores) == pytest.approx(1, abs=0.2)


def test_kurtosis_by_hand():
    # Every point is one standard deviation out, and the second column adds no dimension.
    X = np.tile([[-1.0, 2], [1, -2]], (12, 1))
    assert kurtosis(X) == pytest.approx(1 - 3 * 23 / 25)
    assert kurtosis(np.ones((5, 2))) == 0


def test_halves_of_a_plateau_are_joined_and_overlapping_bells_are_not():
    rng, side = np.random.default_rng(0), np.repeat([0, 1], 300)
    plateau, bells = rng.random((600, 2)), rng.normal(size=(600, 2)) / 2.5
    for X, k in ((plateau, 1), (bells, 2)):
        X[:, 0] += side
        assert len(set(merge_plateaus(LocalDensity(X), side, 0 * side))) == k


def test_evenly_filled_crescents_are_not_cut_in_half():
    rng, side = np.random.default_rng(0), np.repeat([-1, 1], 400)
    X = disk(rng, 800, (0, 0), 1) * (3, 1)
    X[:, 1] += side * (3.2 - 0.15 * X[:, 0] ** 2)
    search = Search(Candidates(Points.of(cb.standardize(X))))
    assert search.mixture.k > 2 and same_partition(search.winner.labels, side)
