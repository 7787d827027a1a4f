import numpy as np
import pytest
from hypothesis import given, settings
from scipy.spatial.distance import cdist

from clusterbook import datasets
from clusterbook.reporting.judging import constants
from clusterbook.reporting.judging.chance import Chance
from clusterbook.reporting.judging.density import LocalDensity
from clusterbook.reporting.judging.valleys import depth, measure, merge_lucky, merge_shallow
from tests.support import same_partition, seeds


def test_depth_between_equal_counts_is_in_standard_errors():
    for mean in (10, 1000):
        counts = np.random.default_rng(0).poisson(mean, (2, 20_000))
        assert depth(*counts).std() == pytest.approx(1, abs=0.04)


def test_three_windows_by_hand():
    piles = LocalDensity(np.repeat([0.0, 1.0], [9, 20])[:, None])
    found = measure(piles, np.repeat([0, 1], [9, 20]))
    assert found.depths == {(0, 1): pytest.approx((3 - 0.5) * 2**0.5)}


@settings(max_examples=10)
@given(seeds)
def test_counts_match_brute_force(seed):
    points = np.random.default_rng(seed).normal(size=(30, 3))
    land = LocalDensity(points)
    ends = points[land.links]
    stops = (ends[:, 0], ends[:, 1], ends.mean(axis=1))
    counts = [(cdist(stop, points)[:, :, None] < land.radii).sum(axis=1) for stop in stops]
    assert np.array_equal(land.on_links[:, 1:-1], np.min(counts, axis=0)[:, 1:-1])


def test_pieces_of_a_ring_are_merged_and_rings_are_not():
    X, ring = datasets.rings(400)
    pieces = 2 * ring + (X[:, 0] > 0)
    assert same_partition(merge_shallow(LocalDensity(X), pieces).labels, ring)


def test_discarding_points_digs_no_valley():
    X = datasets.uniform(400)[0]
    local = LocalDensity(X)
    trimmed = np.where(np.abs(X[:, 0] - 0.5) < 0.15, -1, X[:, 0] > 0.5)
    assert merge_shallow(local, local.without_noise(trimmed)).k == 1


def test_a_lucky_gap_in_a_thin_line_is_merged_and_the_gap_between_lines_is_not():
    x = np.r_[0:200, 207:400].astype(float)  # six points are missing
    lines = np.vstack([np.c_[x, np.full(len(x), y)] for y in (0, 100)])
    line = np.repeat([0, 1], len(x))
    local, pieces = LocalDensity(lines), 2 * line + (lines[:, 0] > 203)
    assert merge_shallow(local, pieces).k == 4
    assert same_partition(merge_lucky(local, pieces).labels, line)


def test_gaps_that_are_all_shallow_stay():
    x = np.r_[0:200, 207:400, 407:600].astype(float)
    pieces = np.searchsorted([203, 403], x)
    assert same_partition(merge_lucky(LocalDensity(x[:, None]), pieces).labels, pieces)


@pytest.mark.parametrize(
    "leads, passed",
    [([9, 0, 0, 0], False), ([0, 40, 2, 2], False), ([4, 4, 0, 0], True), ([0, 0, 0, 4], True)],
)
def test_chance_needs_the_valleys_or_two_scores(leads, passed):
    by_chance = np.tile([[-1.0], [0], [1]], 4)  # mean 0 and standard deviation 1
    assert Chance(np.array(leads), by_chance, 100).passed == passed


def test_a_dozen_constants_at_most():
    assert sum(name.isupper() for name in vars(constants)) <= 12
