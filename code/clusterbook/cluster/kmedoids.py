"""k-medoids by PAM, partitioning around medoids (chapter 6)."""

from collections.abc import Callable, Iterator

import numpy as np

from clusterbook.cluster.medoids import (
    MedoidsResult,
    Served,
    SwapStep,
    best_swap,
    describe,
    require_needed,
    swap_costs,
)
from clusterbook.core.checks import as_cluster_count
from clusterbook.core.limits import TEACHING_SIZE, require_matrix_fits
from clusterbook.core.progress import with_progress
from clusterbook.core.results import last
from clusterbook.core.ties import first_lowest
from clusterbook.core.types import Data, Floats, Ints
from clusterbook.geometry.metrics import as_space
from clusterbook.routes import full_matrix


def kmedoids(X: Data, k: int, *, metric: str | None = None) -> MedoidsResult:
    """k of the points, with a low summed distance from all points to the nearest (chapter 6).

    PAM picks medoids greedily, then makes the best swap until none helps. Nothing is random:
    ties go to the earliest row. Memory is O(n²), and so is the time for each pick and each swap.

    >>> found = kmedoids([0, 1, 2, 10, 11, 13], 2)
    >>> found.medoids.tolist(), found.cost
    ([1, 4], 5.0)
    """
    space = as_space(X, metric)
    k = as_cluster_count(k, space.n)
    require_matrix_fits(space.n, "PAM", "Use clarans, which needs no such matrix.")
    D = full_matrix(space)
    medoids = build(D, k)
    require_needed(D[medoids], space.metric)
    steps = with_progress(pam_steps(D, medoids), "PAM's swaps", n=space.n)
    return describe(last(steps), space, X)


def build(D: Floats, k: int) -> Ints:
    """Add k medoids one at a time, each the point that lowers the cost most."""
    all_pick_costs = pick_prices(D)
    medoids = np.empty(k, dtype=np.intp)
    paid = np.full(len(D), np.inf)
    for p in with_progress(range(k), "PAM's start", n=len(D), total=k):
        medoids[p] = first_lowest(all_pick_costs(paid))
        paid = np.minimum(paid, D[medoids[p]])
    return medoids


def pam_steps(D: Floats, medoids: Ints) -> Iterator[SwapStep]:
    """Price every swap of a medoid for another point and make the best, until none helps."""
    n, k = len(D), len(medoids)
    all_swap_costs = swap_prices(D, k)
    evaluations = 0
    while True:
        served = Served(medoids, D[medoids])
        swap = best_swap(all_swap_costs(served), served)
        evaluations += k * (n - k)
        yield SwapStep(medoids, served.cost, evaluations)
        if swap is None:
            return
        candidate, p = swap
        medoids = medoids.copy()
        medoids[p] = candidate


def pick_prices(D: Floats) -> Callable[[Floats], Floats]:
    """From what each point pays now, to the cost with each point as a further medoid."""
    if len(D) > TEACHING_SIZE:
        from clusterbook.fast.medoid_prices import PickPrices

        return PickPrices(D)
    return lambda paid: np.minimum(D, paid).sum(axis=1)


def swap_prices(D: Floats, k: int) -> Callable[[Served], Floats]:
    """`swap_costs` with every point as a candidate."""
    if len(D) > TEACHING_SIZE:
        from clusterbook.fast.medoid_prices import SwapPrices

        prices = SwapPrices(D, k)
        return lambda served: prices(served.labels, served.first, served.second)
    return lambda served: swap_costs(D, served)
