"""What PAM and CLARANS share: the price of a swap, and the result (chapter 6)."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from clusterbook.cluster.prototypes import by_first_row
from clusterbook.core.containers import rebuilt
from clusterbook.core.points import as_new_points, as_sparse_rows, require_every_distance
from clusterbook.core.results import Result
from clusterbook.core.tables import column_names, is_sparse
from clusterbook.core.ties import COSTS, first_lowest, first_lowest_in_columns
from clusterbook.core.tolerances import ROUNDING
from clusterbook.core.types import Data, Floats, Ints
from clusterbook.geometry.means import membership
from clusterbook.geometry.metrics import stacked_space
from clusterbook.geometry.records import Records
from clusterbook.geometry.space import Space


@dataclass(frozen=True, repr=False, eq=False)
class MedoidsResult(Result):
    """`medoids` are row numbers, and `cost` is the summed distance from the points to them.

    `evaluations` counts the swaps that were priced. `centers` holds the medoids' rows of X.
    """

    labels: Ints
    medoids: Ints
    cost: float
    evaluations: int
    centers: Data = field(repr=False)
    metric: str = field(repr=False)
    columns: tuple[str, ...] = field(default=(), repr=False)
    records: Records | None = field(default=None, repr=False)  # the medoids, if X is a mixed table

    def predict(self, X: Data) -> Ints:
        """The cluster of the nearest medoid, for each row of X.

        With metric="precomputed", a row holds the distances to all the clustered points.
        """
        return _nearest(self.distances(X).T, self.medoids)

    def distances(self, X: Data) -> Floats:
        """The distance from each row of X, given as for `predict`, to each medoid."""
        if self.records is not None:
            return self.records.to_new(X)
        if self.metric == "precomputed":
            require_every_distance(X)
            return as_new_points(X, len(self.labels), self.columns)[:, self.medoids]
        rows: Data
        columns, k = self.centers.shape[1], len(self.medoids)
        if is_sparse(X) or is_sparse(self.centers):
            rows = as_sparse_rows(X)
            if rows.shape[1] != columns:
                raise ValueError(f"X must have {columns} columns, got {rows.shape[1]}.")
        else:
            rows = as_new_points(X, columns, self.columns)
        space = stacked_space(rows, self.centers, self.metric)
        return space.between(space.points[-k:], space.points[:-k]).T


class SwapStep(NamedTuple):
    """A set of medoids, its cost, and how many swaps have been priced so far."""

    medoids: Ints
    cost: float
    evaluations: int


class Served:
    """Each point's distance to its `first` and `second` nearest medoids, and its cluster."""

    def __init__(self, medoids: Ints, table: Floats) -> None:
        """`table` holds the distances from the medoids to all points."""
        k, n = table.shape
        labels = table.argmin(axis=0)
        labels[medoids] = np.arange(k)
        others = table.copy()
        others[labels, np.arange(n)] = np.inf
        self.first = table.min(axis=0)
        self.second = others.min(axis=0)
        self.labels = labels
        self.member = membership(labels, k)
        self.cost = float(self.first.sum())

    def by_cluster(self, paid: Floats) -> Floats:
        """Add up each row of a table, which has a column for each point, cluster by cluster."""
        return (self.member @ paid.T).T


def swap_costs(offers: Floats, served: Served) -> Floats:
    """Entry (c, p) is the cost if candidate c replaces medoid p.

    Row c of `offers` holds the distances from that candidate to all points.
    """
    if_kept = served.by_cluster(np.minimum(offers, served.first))
    if_lost = served.by_cluster(np.minimum(offers, served.second))
    if_all_kept = if_kept.sum(axis=1, keepdims=True)
    return if_all_kept - if_kept + if_lost


def best_swap(costs: Floats, served: Served) -> tuple[int, int] | None:
    """The (c, p) of the lowest of `swap_costs`, unless that is no improvement."""
    c, p = divmod(first_lowest(costs.ravel()), costs.shape[1])
    return (c, p) if COSTS.less(costs[c, p], served.cost) else None


def require_needed(table: Floats, metric: str) -> None:
    """Refuse starting medoids, given by their distances, if fewer already cover every point."""
    zero = ROUNDING**2 if metric in ("cosine", "correlation") else 0  # directions are rounded
    covered = np.minimum.accumulate(table[:-1]).max(axis=1) <= zero
    if covered.any():
        raise ValueError(
            f"X has only {covered.argmax() + 1} distinct points, fewer than k={len(table)}; "
            "lower k."
        )


def describe(step: SwapStep, space: Space, X: Data) -> MedoidsResult:
    """The clusters around a step's medoids, numbered in order of their first row."""
    k = len(step.medoids)
    labels = _nearest(space.between(space.points[step.medoids], space.points), step.medoids)
    labels[step.medoids] = np.arange(k)
    labels, order = by_first_row(labels, k)
    medoids = step.medoids[order]
    records = space.only(medoids) if isinstance(space, Records) else None
    if records is None:
        rows = as_sparse_rows(X) if is_sparse(X) else np.asarray(X).reshape(space.n, -1)
        centers = rows[medoids].astype(float)
    else:
        centers = rebuilt(X, [medoids] * len(records.columns), {})
    return MedoidsResult(
        labels,
        medoids,
        step.cost,
        step.evaluations,
        centers,
        space.metric,
        column_names(X),
        records,
    )


def _nearest(table: Floats, medoids: Ints) -> Ints:
    """The nearest medoid for each column; of equally near ones, that in the earliest row."""
    order = np.argsort(medoids)
    return order[first_lowest_in_columns(table[order])]
