"""Lloyd's steps with Hamerly's bounds, which prove that most points keep their center (chapter 6).

A point's lead is how much farther its second nearest center is than its nearest. By the triangle
inequality, a step takes from the lead at most the shift of the point's own center plus the
largest shift of any. The point is measured again only when its lead has run out.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from clusterbook.core.blocks import strips
from clusterbook.core.tolerances import CANCELLATION
from clusterbook.core.types import Floats, Ints
from clusterbook.fast.centers import CenterSearch
from clusterbook.geometry.centers import fill_empty
from clusterbook.geometry.means import cluster_sums
from clusterbook.geometry.scaling import middle


class HamerlyStep(NamedTuple):
    """One of Lloyd's steps. `measured` counts the points whose distances had to be computed."""

    centers: Floats
    labels: Ints  # the next step overwrites these
    n_iter: int
    converged: bool
    measured: int


def hamerly_steps(
    search: CenterSearch, centers: Floats, max_iter: int, weights: Floats | None = None
) -> Iterator[HamerlyStep]:
    """Lloyd's steps, measuring only the points whose center may have lost its lead."""
    labels, lead = search.nearest(centers, np.arange(len(search.X)))
    clusters = RunningSums(search.X, labels, len(centers), weights)
    refilled = clusters.fill_empty(centers)
    for n_iter in range(1, max_iter + 1):
        before = centers
        centers = clusters.means()
        shift = np.linalg.norm(centers - before, axis=1)
        lead -= (shift + shift.max())[labels]
        lead[refilled] = 0  # a point that was sent to an empty cluster has no lead there
        unsure = np.flatnonzero(lead <= 0)
        nearest, lead[unsure] = search.nearest(centers, unsure)
        moved = clusters.relabel(unsure, nearest)
        refilled = clusters.fill_empty(centers)
        yield HamerlyStep(centers, labels, n_iter, moved == 0, len(unsure))
        if moved == 0:
            return


class RunningSums:
    """Each cluster's sum, corrected for the few points that move. It overwrites `labels`."""

    def __init__(self, X: Floats, labels: Ints, k: int, weights: Floats | None) -> None:
        self.X, self.labels, self.k, self.weights = X, labels, k, weights
        self.terms = X if weights is None else X * weights[:, None]
        # A term this far above the usual ones would leave its rounding error behind in a sum.
        self.huge = middle(np.abs(self.terms[:: len(X) // 64 + 1])).sum() / CANCELLATION**0.5
        self.sums = cluster_sums(self.terms, labels, k)
        self.sizes = np.bincount(labels, minlength=k)

    def means(self) -> Floats:
        if self.weights is None:
            return self.sums / self.sizes[:, None]
        return self.sums / np.bincount(self.labels, self.weights)[:, None]

    def relabel(self, rows: Ints, labels: Ints) -> int:
        """Give some points new labels, and count those that changed."""
        changed = labels != self.labels[rows]
        rows, new = rows[changed], labels[changed]
        old = self.labels[rows]
        self.labels[rows] = new
        self.sizes += np.bincount(new, minlength=self.k) - np.bincount(old, minlength=self.k)
        many = 3 * len(rows) > len(self.X)  # a correction costs about three times as much a row
        if many or not self._corrected(rows, old, new):
            self.sums = cluster_sums(self.terms, self.labels, self.k)
        return len(rows)

    def _corrected(self, rows: Ints, old: Ints, new: Ints) -> bool:
        """Move these rows' terms between the sums, unless one of them is huge."""
        for part in strips(len(rows), self.terms.shape[1] + self.k):
            movers = self.terms.take(rows[part], axis=0)
            if np.abs(movers).max() > self.huge:
                return False
            signs = np.zeros((self.k, len(movers)))
            signs[[new[part], old[part]], np.arange(len(movers))] = [[1], [-1]]
            self.sums += signs @ movers
        return True

    def fill_empty(self, centers: Floats) -> Ints:
        """Leave no cluster empty. Returns the points that had to move."""
        if self.sizes.all():
            return np.arange(0)
        filled = fill_empty(self.X, centers, self.labels)
        rows = np.flatnonzero(filled != self.labels)
        self.relabel(rows, filled[rows])
        return rows
