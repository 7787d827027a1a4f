"""Is there a gap between two groups: a valley in the density, deeper than luck would dig?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from clusterbook.core.types import Data, Floats, Ints
from clusterbook.reporting.judging.constants import DEPTH, SMALLEST, SUMMIT, VALLEY
from clusterbook.reporting.judging.density import LocalDensity

Pair = tuple[int, int]


def depth(summit: Data, valley: Data) -> Data:
    """By how many standard errors one count falls short of another.

    A count m varies by about √m, so its square root varies by about 1/2, whatever m is.

    >>> float(depth(32, 8).round(2))
    4.0
    """
    return (np.sqrt(summit) - np.sqrt(valley)) / np.sqrt(1 / 4 + 1 / 4)


@dataclass(frozen=True, eq=False)
class Valleys:
    """A clustering, and the depth between each pair of its clusters that are neighbors."""

    labels: Ints
    depths: dict[Pair, float]

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    @property
    def shallowest(self) -> float:
        return min(self.depths.values(), default=np.inf)

    @property
    def weakest(self) -> Floats:
        """For each cluster, the depth of its shallowest valley; 0 if it is the only cluster."""
        found = np.full(self.k, np.inf if self.depths else 0.0)
        for (p, q), value in self.depths.items():
            found[[p, q]] = np.minimum(found[[p, q]], value)
        return found

    @property
    def touching(self) -> list[Pair]:
        """The neighbors with no gap between them."""
        return sorted(pair for pair, value in self.depths.items() if value < DEPTH)


def measure(local: LocalDensity, labels: Ints) -> Valleys:
    """Each border's depth, by balls or along a line, which shows more in many columns."""
    depths = merge_shallow(local, labels, -np.inf).depths
    for p, q in depths:
        counts = windows(local.points[labels == p], local.points[labels == q])
        depths[p, q] = max(depths[p, q], _valley(*counts))
    return Valleys(labels, depths)


def clearest_dip(local: LocalDensity, labels: Ints) -> float:
    """The depth around the best separated cluster, counting even a valley too gentle for a gap."""
    X, neighbors = local.points, _passes(local, labels)
    counts = {(p, q): windows(X[labels == p], X[labels == q]) for p, q in neighbors}
    dips = {pair: float(depth(*each)[0]) for pair, each in counts.items()}
    return float(Valleys(labels, dips).weakest.max())


def windows(A: Floats, B: Floats) -> tuple[Ints, Ints]:
    """Of three adjoining windows on the line between two means: the lower end, and the middle."""
    start, step = A.mean(axis=0), B.mean(axis=0) - A.mean(axis=0)
    counts = np.zeros(3, dtype=int)
    if min(len(A), len(B)) >= SMALLEST and step.any():
        t = (np.vstack([A, B]) - start) @ step / (step @ step)
        counts = np.histogram(t, bins=3, range=(-1 / 4, 5 / 4))[0]
    return np.minimum(counts[:1], counts[2:]), counts[1:2]


def merge_shallow(local: LocalDensity, labels: Ints, least: float = DEPTH) -> Valleys:
    """Merge across the shallowest valley, until all that remain reach the depth `least`."""
    return next(stage for stage in _stages(local, labels) if stage.shallowest >= least)


def merge_lucky(local: LocalDensity, labels: Ints) -> Valleys:
    """Merge the shallow valleys, and then any that luck may have dug.

    Along a thin curve each of n steps is a chance for a gap, and the best of n chances reaches
    about √(2 ln n) standard errors. Such gaps come in all depths up to that, while real ones stand
    above them. So the merging stops before the greatest jump in depth.
    """
    by_luck = np.sqrt(2 * np.log(local.n))
    merged_so_far, greatest_jump, chosen = 0.0, -np.inf, None
    for stage in _stages(local, labels):
        jump = stage.shallowest - merged_so_far
        if stage.k > 1 and stage.shallowest >= DEPTH and jump > greatest_jump:
            greatest_jump, chosen = jump, stage
        merged_so_far = max(merged_so_far, stage.shallowest)
        if merged_so_far >= by_luck:
            break
    return chosen or stage


def _stages(local: LocalDensity, labels: Ints) -> Iterator[Valleys]:
    """The clustering as given, and after each merge across its shallowest valley."""
    labels = labels.copy()
    summits = {p: _summit(local, labels == p) for p in np.unique(labels).tolist()}
    depths: dict[Pair, float] = {}
    inherited: dict[Pair, float] = {}
    while True:
        passes = _passes(local, labels) if len(summits) > 1 else {}
        for p, q in passes.keys() - depths.keys():
            found = _valley(np.minimum(summits[p], summits[q]), passes[p, q])
            depths[p, q] = max(found, inherited.get((p, q), 0.0))  # a gap survives a merge
        number = {p: new for new, p in enumerate(sorted(summits))}
        renamed = {(number[p], number[q]): value for (p, q), value in depths.items()}
        yield Valleys(np.searchsorted(sorted(summits), labels), renamed)
        if not passes:
            return
        p, q = min(passes, key=depths.__getitem__)
        labels[labels == q] = p
        del summits[q]
        summits[p] = _summit(local, labels == p)
        inherited = _hand_down(depths, p, q)


def _summit(local: LocalDensity, inside: Data) -> Ints:
    """For each radius, the count in a crowded part of a cluster; 0 once the ball outgrows it."""
    counts = local.at_points[inside]
    rank = int(SUMMIT * (len(counts) - 1))
    summit = np.partition(counts, rank, axis=0)[rank]
    return summit * ((summit <= len(counts)) & (len(counts) >= SMALLEST))


def _valley(summit: Ints, at_pass: Ints) -> float:
    """The depth at the radius that shows it best, among those where the density really falls.

    A quarter of a row is added to the pass, since the root of 0 would overstate an empty one.
    """
    return float(depth(summit, at_pass + 1 / 4)[at_pass <= VALLEY * summit].max(initial=0))


def _passes(local: LocalDensity, labels: Ints) -> dict[Pair, Ints]:
    """For each pair of clusters that a link joins, the highest count on such a link."""
    i, j = labels[local.links.T]
    crossing, k = np.flatnonzero(i != j), int(labels.max()) + 1
    codes = np.minimum(i, j)[crossing] * k + np.maximum(i, j)[crossing]
    order = np.argsort(codes)
    pairs, firsts = np.unique(codes[order], return_index=True)
    highest = np.maximum.reduceat(local.on_links[crossing[order]], firsts)
    return {divmod(pair, k): counts for pair, counts in zip(pairs.tolist(), highest)}


def _hand_down(depths: dict[Pair, float], p: int, q: int) -> dict[Pair, float]:
    """Take out the depths around p and q, and return the least toward each of their neighbors."""
    inherited: dict[Pair, float] = {}
    for pair in [pair for pair in depths if p in pair or q in pair]:
        i, j = sorted(p if r == q else r for r in pair)
        inherited[i, j] = min(depths.pop(pair), inherited.get((i, j), np.inf))
    return inherited
