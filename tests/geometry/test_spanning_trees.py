from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import cdist, squareform

import clusterbook as cb
from clusterbook import datasets
from clusterbook.fast import component_prim, outgoing
from clusterbook.fast.boruvka import boruvka_tree
from clusterbook.geometry.components import components
from clusterbook.geometry.metrics import as_space
from clusterbook.geometry.spanning import (
    canonical_tree,
    prim_tree,
    snap_ties,
)
from tests.support import seeds, with_peak_megabytes

SHAPES = {
    "noise": lambda rng: rng.random((300, 3)),
    "a line": lambda rng: rng.random((257, 1)),
    "a grid": lambda rng: rng.permutation(np.argwhere(np.ones((17, 17)))),
    "duplicates": lambda rng: rng.integers(0, 9, (300, 2)),
    "one point repeated": lambda rng: np.ones((40, 2)),
    "two points": lambda rng: rng.random((2, 2)),
    "far clusters": lambda rng: 1e4 * rng.random((15, 4)).repeat(20, 0) + rng.random((300, 4)),
    "far grids": lambda rng: np.argwhere(np.ones((20, 20))) * 1.0 + 50 * _blocks(),
    "mixed scales": lambda rng: rng.normal(size=(300, 2)) * 10.0 ** rng.integers(-6, 6, (300, 1)),
    "rings": lambda rng: datasets.rings(spread=0)[0],
    "timestamps": lambda rng: datasets.uneven()[0] + 1.7e9,
}


def _blocks():
    return np.argwhere(np.ones((20, 20))) // 5


def assert_both_minimal(space, min_samples):
    D = space.between(space.points, space.points)
    core = np.sort(D, axis=1)[:, min(min_samples, space.n) - 1]
    M = np.maximum(D, np.maximum.outer(core, core))
    expected = linkage(squareform(M, checks=False), "single")[:, 2]
    with patch.object(outgoing, "POINTS_PER_SIDE", 0):
        by_boxes = boruvka_tree(space, core)
    with patch.object(outgoing, "POINTS_PER_SIDE", np.inf):
        by_components = boruvka_tree(space, core)
        with patch.object(component_prim, "SIDE", 8):  # so that small components are bounded too
            by_bounds = boruvka_tree(space, core)
    for i, j, lengths in (
        by_boxes,
        by_components,
        by_bounds,
        prim_tree(space, core),
        canonical_tree(space, core),
    ):
        assert len(i) == space.n - 1 and components(space.n, i, j).max() == 0
        np.testing.assert_allclose(lengths, M[i, j], rtol=1e-9)
        np.testing.assert_allclose(np.sort(lengths), expected, rtol=1e-6)


@pytest.mark.parametrize("min_samples", [1, 5, 30])
@pytest.mark.parametrize("shape", SHAPES)
def test_prim_and_boruvka_find_a_minimum_tree(shape, min_samples):
    assert_both_minimal(as_space(SHAPES[shape](np.random.default_rng(0))), min_samples)


@pytest.mark.parametrize("metric", ["manhattan", "chebyshev", "cosine", "haversine"])
def test_other_metrics(metric):
    X = datasets.blobs(250, centers=[(1, 0), (0, 1), (-1, -1)], spread=0.03)[0]
    assert_both_minimal(as_space(X, metric), 4)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(seeds)
def test_random_clumps_with_ties(seed):
    rng = np.random.default_rng(seed)
    n, d = rng.integers(20, 200), rng.integers(1, 5)
    X = rng.integers(0, 100, (6, d))[rng.integers(0, 6, n)] + rng.normal(size=(n, d)).round(1)
    assert_both_minimal(as_space(X), rng.integers(1, 20))


@pytest.mark.parametrize("columns", [2, 9])
def test_single_linkage_is_scipys_by_either_route(columns):
    X = np.random.default_rng(1).normal(size=(600, columns))
    ours = cb.agglomerative(X, "single").linkage_matrix
    np.testing.assert_allclose(cophenet(ours), cophenet(linkage(X, "single")))


def test_prims_walk_breaks_ties_by_row():
    edges = prim_tree(as_space([0, 5, 1, -1, -5]), np.zeros(5))
    assert list(zip(*edges)) == [(0, 2, 1), (0, 3, 1), (2, 1, 4), (3, 4, 4)]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(seeds)
def test_the_canonical_tree_ignores_row_order(seed):
    rng = np.random.default_rng(seed)
    X = np.unique(rng.integers(0, 8, (30, 2)), axis=0)
    core = np.sort(cdist(X, X), axis=1)[:, 4]

    def edges(rows):
        i, j, _ = canonical_tree(as_space(X[rows]), core[rows])
        return set(map(frozenset, zip(rows[i], rows[j])))

    assert edges(np.arange(len(X))) == edges(rng.permutation(len(X)))


def test_only_rounding_is_snapped():
    snapped = snap_ties(np.array([0.1 + 0.2, 0.3, 0.3000001, 0, np.inf]), as_space([0, 1]))
    assert snapped.tolist() == [0.3, 0.3, 0.3000001, 0, np.inf]


def test_far_apart_clusters_take_linear_memory():
    space = as_space(datasets.blobs(10_000, spread=0.01)[0])
    assert with_peak_megabytes(lambda: boruvka_tree(space, np.zeros(space.n)))[1] < 25
