"""How far votes agree with each other."""

from itertools import combinations

import numpy as np

from clusterbook.core.types import Floats, Ints
from clusterbook.geometry.centers import nearest_center
from clusterbook.geometry.means import cluster_means
from clusterbook.reporting.judging.constants import ALIKE
from clusterbook.reporting.judging.judges import Vote
from clusterbook.validity.contingency import pairs_within
from clusterbook.validity.matching import purity
from clusterbook.validity.pairs import adjusted_rand


def most_supported(votes: list[Vote]) -> Vote:
    return votes[int(mean_agreement([vote.labels for vote in votes]).round(9).argmax())]


def mean_agreement(partitions: list[Ints]) -> Floats:
    """Each partition's mean adjusted Rand index with them all."""
    place: dict[bytes, int] = {}
    which = [place.setdefault(labels.tobytes(), len(place)) for labels in partitions]
    distinct = [partitions[which.index(p)] for p in range(len(place))]
    agreement = np.eye(len(distinct))
    for p, q in combinations(range(len(distinct)), 2):
        agreement[p, q] = agreement[q, p] = max(0, adjusted_rand(distinct[p], distinct[q]))
    return agreement[which][:, which].mean(axis=1)


def agreed_subdivision(X: Floats, coarse: Vote, choices: list[Vote]) -> Vote | None:
    """The best supported way to divide the `coarse` clusters further, if half the judges do so.

    They must agree on the new borders more nearly perfectly than by chance. And the clusters must
    be compact, since any method cuts a winding one into pieces, and all at the same thin places.
    """
    finer = [v for v in choices if v.k > coarse.k and purity(coarse.labels, v.labels) >= ALIKE]
    if 2 * len(finer) < len(choices) or not _is_compact(X, coarse):
        return None
    support = np.zeros(len(finer))
    for p, q in combinations(range(len(finer)), 2):
        support[[p, q]] += max(0, agreement_within(coarse.labels, finer[p].labels, finer[q].labels))
    support /= len(finer) - 1
    return finer[int(support.round(9).argmax())] if support.max() >= 1 / 2 else None


def agreement_within(coarse: Ints, a: Ints, b: Ints) -> float:
    """The adjusted Rand index of a and b, over only the pairs of rows that `coarse` keeps together.

    >>> halves = np.repeat([0, 1], 4)
    >>> round(agreement_within(halves, np.arange(8) // 2, np.array([0, 1, 0, 1, 2, 3, 2, 3])), 2)
    -0.5
    """
    in_a, in_b = _pairs_together(coarse, a), _pairs_together(coarse, b)
    expected = in_a * in_b / _pairs_together(coarse)
    room = (in_a + in_b) / 2 - expected
    return (_pairs_together(coarse, a, b) - expected) / room if room else 0.0


def _pairs_together(*partitions: Ints) -> int:
    """The pairs of rows that share a cluster in every one of the partitions."""
    sizes = np.bincount(np.ravel_multi_index(partitions, [p.max() + 1 for p in partitions]))
    return pairs_within(sizes)


def _is_compact(X: Floats, vote: Vote) -> bool:
    """Whether nearly every row is nearest to the mean of its own cluster."""
    nearest = nearest_center(X, cluster_means(X, vote.labels, vote.k))
    return bool(np.mean(nearest == vote.labels) >= ALIKE)
