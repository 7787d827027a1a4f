"""The judges. Each is a method with its own standard rule for choosing the number of clusters."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from clusterbook.core.labels import NOISE, renumber
from clusterbook.core.types import Ints
from clusterbook.reporting.judging.candidates import LATENT, Candidates


class Vote(NamedTuple):
    """A judge's choice, and the score by which it chose. Higher is better."""

    judge: str
    labels: Ints
    score: float = np.nan
    model: tuple[str, int] | None = None  # a mixture's shape and size

    @property
    def k(self) -> int:
        return int(self.labels.max()) + 1

    def merged(self, labels: Ints) -> "Vote":
        """The vote for `labels`, in which some of this one's clusters may have been joined."""
        k = int(labels.max()) + 1
        return Vote(f"{self.judge}, merged to {k}", labels) if k < self.k else self


def ask_judges(fits: Candidates) -> list[Vote]:
    round_ones = by_silhouette(fits)
    votes = [round_ones, *(by_likelihood(fits, rule, round_ones.k) for rule in ("BIC", "ICL"))]
    sizes = fits.neighborhoods()
    votes += [by_eigengap(fits, m) for m in sizes]
    votes += [by_stability(fits, m) for m in sorted({max(2, m // 2) for m in sizes[:3]})]
    votes += [by_jump(fits)]
    return [vote._replace(labels=renumber(vote.labels)) for vote in votes]


def by_silhouette(fits: Candidates) -> Vote:
    score = cache(lambda k: fits.silhouette(fits.kmeans(k)))
    k = best_k(score, ladder(fits.most), fits.most)
    return Vote("k-means by silhouette", fits.kmeans(k), score(k))


def by_likelihood(fits: Candidates, rule: str, hint: int) -> Vote:
    """The mixture that BIC or ICL prefers. Its score is the gain on a single component."""
    cost = {"BIC": bic, "ICL": icl}[rule]

    @cache
    def best_shape(k: int) -> str:
        return min(fits.shapes(k), key=lambda shape: cost(fits.mixture(shape, k)))

    def score(k: int) -> float:
        return -cost(fits.mixture(best_shape(k), k))

    rungs = rising(score, ladder(max(hint, fits.most // 4)))  # each fit is dear
    promising = max(map(score, rungs)) > score(1)  # or else the hint is not worth its fit
    k = best_k(score, [*rungs, hint] if promising else rungs, fits.most)
    name, model = LATENT if fits.points.shares else "Gaussian mixture", (best_shape(k), k)
    gain = (score(k) - score(1)) / fits.n
    return Vote(f"{name} by {rule}", fits.mixture(*model).labels, gain, model)


def bic(fit: Any) -> float:
    return float(fit.bic)


def icl(fit: Any) -> float:
    """BIC, with a further charge for every row whose component is in doubt."""
    return float(fit.bic - 2 * np.log(fit.responsibilities.max(axis=1)).sum())


def by_eigengap(fits: Candidates, neighbors: int) -> Vote:
    found = fits.spectral(neighbors)
    gap = np.log(max(found.gaps.values(), default=1))
    return Vote(f"spectral by eigengap, {neighbors} neighbors", np.maximum(found.labels, 0), gap)


def by_stability(fits: Candidates, min_samples: int) -> Vote:
    return Vote(f"HDBSCAN, min_samples = {min_samples}", fits.hdbscan(min_samples))


def by_jump(fits: Candidates) -> Vote:
    """Cut where the heights jump most, counting only the merges of two sizable clusters."""
    tree, judge = fits.single_linkage, "single linkage by largest jump"
    sizable = tree.sizes[tree.children].min(axis=1) >= fits.least_size
    merges = np.flatnonzero(sizable & (tree.heights > 0))
    if len(merges) == 0:
        return Vote(judge, np.zeros(fits.n, dtype=np.intp))
    heights = tree.heights[merges]
    first_undone = merges[np.diff(heights, prepend=heights[0]).argmax()]
    pieces = tree.cut(fits.n - int(first_undone))
    pieces[np.bincount(pieces)[pieces] < fits.least_size] = NOISE
    return Vote(judge, fits.density.without_noise(pieces))


def ladder(most: int) -> list[int]:
    """Numbers of clusters to try first, in steps of about a quarter.

    >>> ladder(30)
    [2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 18, 22, 27]
    """
    ks = [2]
    while (following := ks[-1] + max(1, ks[-1] // 4)) <= most:
        ks.append(following)
    return ks


def rising(score: Callable[[int], float], ks: list[int]) -> list[int]:
    """The ladder, as far as two rungs past its best."""
    for end in range(3, len(ks)):
        if max(ks[:end], key=score) not in ks[end - 2 : end]:
            return ks[:end]
    return ks


def best_k(score: Callable[[int], float], starts: Iterable[int], most: int) -> int:
    """The best of the starts, or of the numbers between it and the next rungs of the ladder."""
    start = k = max(starts, key=score)
    while True:
        near = [j for j in (k, k - 1, k + 1) if 2 <= j <= most and abs(j - start) <= start / 4 + 1]
        if (better := max(near, key=score)) == k:
            return k
        k = better
