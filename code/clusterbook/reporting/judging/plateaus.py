"""An evenly filled shape is no bell, so methods tile it. This puts the tiles together again."""

import numpy as np

from clusterbook.core.labels import renumber
from clusterbook.core.tolerances import INPUT_SLACK
from clusterbook.core.types import Floats, Ints
from clusterbook.geometry.components import components
from clusterbook.reporting.judging.constants import DEPTH
from clusterbook.reporting.judging.density import LocalDensity
from clusterbook.reporting.judging.valleys import depth, merge_shallow, windows


def merge_plateaus(local: LocalDensity, fine: Ints, coarse: Ints) -> Ints:
    """Within each `coarse` cluster, join neighbors that are both flat and have no dip between."""
    parts = [local.points[fine == p] for p in range(fine.max() + 1)]
    home = [np.bincount(coarse[fine == p]).argmax() for p in range(len(parts))]
    flat = [kurtosis(part) <= -DEPTH for part in parts]
    tiles = [
        (p, q)
        for (p, q), valley in merge_shallow(local, fine, -np.inf).depths.items()
        if home[p] == home[q] and flat[p] and flat[q]
        if valley == 0 and depth(*windows(parts[p], parts[q]))[0] < DEPTH
    ]
    i, j = np.array(tiles, dtype=np.intp).reshape(-1, 2).T
    return renumber(components(len(parts), i, j)[fine])


def kurtosis(X: Floats) -> float:
    """Mardia's kurtosis, in standard errors above a Gaussian's. An evenly filled shape is below."""
    axes, spreads, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    axes = axes[:, spreads > INPUT_SLACK * spreads[0]]
    n, d = axes.shape
    if d == 0:
        return 0.0
    squared = n * np.square(axes).sum(axis=1)  # Mahalanobis distances from the mean
    expected = d * (d + 2) * (n - 1) / (n + 1)
    return float((np.mean(squared**2) - expected) / np.sqrt(8 * d * (d + 2) / n))
