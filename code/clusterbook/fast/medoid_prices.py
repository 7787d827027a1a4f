"""PAM's prices, from a few rows of the distance matrix in place of all of it (chapter 6)."""

import numpy as np

from clusterbook.core.blocks import strips
from clusterbook.core.tolerances import CANCELLATION, DRIFT
from clusterbook.core.types import Floats, Ints


class PickPrices:
    """The cost with each point as a further medoid; for a hopeless one, only a lower bound.

    What a candidate would save can only fall as medoids are added. So the candidates are priced
    in order of their last known savings, until the rest cannot beat the best so far.
    """

    def __init__(self, D: Floats) -> None:
        self.D = D
        self.savings = np.full(len(D), np.inf)

    def __call__(self, paid: Floats) -> Floats:
        total = paid.sum()
        if np.isinf(total):  # there is no medoid yet
            return self.D.sum(axis=1)
        costs = total - self.savings
        order, best = costs.argsort(), np.inf
        for part in strips(*self.D.shape):
            rows = order[part]
            if costs[rows[0]] > best:
                break
            costs[rows] = self._measure(rows, paid)
            best = min(best, costs[rows].min())
            self.savings[rows] = total * (1 + DRIFT) - costs[rows]  # with room for a tie
        return costs

    def _measure(self, rows: Ints, paid: Floats) -> Floats:
        offers = self.D[rows]
        return np.minimum(offers, paid, out=offers).sum(axis=1)


class SwapPrices:
    """`swap_costs` for every candidate, corrected for the points whose two medoids have changed.

    ``sums[0, p, c]`` is what cluster p pays with c as a further medoid, and ``sums[1, p, c]`` what
    it pays if it also loses its own.
    """

    def __init__(self, D: Floats, k: int) -> None:
        self.D = D
        self.labels, self.paid = np.full(len(D), -1), np.zeros((2, len(D)))
        self.sums = self.peak = np.zeros((2, k, len(D)))

    def __call__(self, labels: Ints, first: Floats, second: Floats) -> Floats:
        self._update(labels, np.array([first, second]))
        if_kept, if_lost = self.sums
        return (if_kept.sum(axis=0) - if_kept + if_lost).T

    def _update(self, labels: Ints, paid: Floats) -> None:
        changed = np.flatnonzero((labels != self.labels) | (paid != self.paid).any(axis=0))
        afresh = 2 * len(changed) > len(labels)  # a correction reads each row twice
        if not afresh:
            added = self.sums + self._sums_over(changed, labels, paid)
            self.peak = np.maximum(self.peak, added)
            self.sums = added - self._sums_over(changed, self.labels, self.paid)
        # A sum that was once far larger still carries the rounding error of that size.
        if afresh or np.any(self.sums + paid[0].sum() < CANCELLATION**0.5 * self.peak):
            self.sums = self.peak = self._sums_over(np.arange(len(labels)), labels, paid)
        self.labels, self.paid = labels, paid

    def _sums_over(self, points: Ints, labels: Ints, paid: Floats) -> Floats:
        sums = np.zeros_like(self.sums)
        for p in np.unique(labels[points]):
            members = points[labels[points] == p]
            for part in strips(len(members), len(self.D)):
                sums[:, p] += self._measure(members[part], *paid)
        return sums

    def _measure(self, points: Ints, first: Floats, second: Floats) -> tuple[Floats, Floats]:
        offers = self.D[points]  # their rows serve as their columns, since D is symmetric
        if_lost = np.minimum(offers, second[points, None], out=offers).sum(axis=0)
        if_kept = np.minimum(offers, first[points, None], out=offers).sum(axis=0)
        return if_kept, if_lost
