"""The clusterings that the judges choose among. Each is made once, and the same way every time."""

import warnings
from functools import cached_property
from typing import Any

import numpy as np

from clusterbook.cluster.agglomerative import agglomerative
from clusterbook.cluster.hdbscan import hdbscan
from clusterbook.cluster.kmeans import kmeans
from clusterbook.cluster.latent_classes import latent_classes
from clusterbook.cluster.mixture import gaussian_mixture
from clusterbook.cluster.spectral import SpectralClusters, spectral
from clusterbook.core.errors import ConvergenceWarning
from clusterbook.core.hierarchy import Hierarchy, sorted_merges
from clusterbook.core.types import Floats, Ints
from clusterbook.geometry.duplicates import first_copies
from clusterbook.geometry.means import cluster_means
from clusterbook.geometry.scaling import standardize
from clusterbook.reporting.judging.constants import MOST_SEGMENTS, NEIGHBORS, SMALLEST
from clusterbook.reporting.judging.density import LocalDensity
from clusterbook.reporting.tables.points import Points
from clusterbook.routes import distance_matrix
from clusterbook.validity.silhouette import silhouettes_from_sums

ROUGHLY: dict[str, Any] = {"tol": 1e-3, "max_iter": 50}  # EM's last steps move no row
LATENT = "latent classes"


class Candidates:
    """Points, with the fits that several judges share."""

    def __init__(self, points: Points) -> None:
        self.points, self.X, self.n = points, points.spread, len(points)
        self.distinct = len(np.unique(first_copies(self.X)))
        self.most = max(2, min(MOST_SEGMENTS, self.distinct // SMALLEST))
        self.density = LocalDensity(self.X)
        self._kmeans: dict[int, Ints] = {}
        self._mixtures: dict[tuple[str, int], Any] = {}

    @cached_property
    def _ward(self) -> Hierarchy:
        return agglomerative(self.X, metric="euclidean")

    @cached_property
    def _distances(self) -> Floats:
        return distance_matrix(self.X, metric="euclidean")

    def kmeans(self, k: int) -> Ints:
        """Ward's clusters are a start that rarely leaves two centers in one group."""
        if k not in self._kmeans:
            start = cluster_means(self.X, self._ward.cut(k), k)
            self._kmeans[k] = kmeans(self.X, k, init=start).labels
        return self._kmeans[k]

    def silhouette(self, labels: Ints) -> float:
        members = np.eye(labels.max() + 1)[labels]
        sums = self._distances @ members
        return float(silhouettes_from_sums(sums, labels, np.bincount(labels)).s.mean())

    def shapes(self, k: int) -> list[str]:
        """The kinds of mixture that there are rows enough to fit."""
        if self.points.shares:
            return [LATENT]
        d = self.X.shape[1]
        return ["tied", "diag"] + ["full"] * (1 < d and k * d * SMALLEST <= self.n)

    def mixture(self, shape: str, k: int) -> Any:
        if (shape, k) not in self._mixtures:
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                fit = self._classes(k) if shape == LATENT else self._gaussians(shape, k)
            self._mixtures[shape, k] = fit
        return self._mixtures[shape, k]

    def _classes(self, k: int) -> Any:
        table, which = self.points.table, self.points.categorical
        k = min(k, len(np.unique(first_copies(self.points.exact))))
        return latent_classes(table, k, categorical=which, n_init=2, random_state=0, **ROUGHLY)

    def _gaussians(self, shape: str, k: int) -> Any:
        """Standardizing squeezes two groups that differ in one column, and k-means may miss them.

        So a second start halves the column that is likeliest to have two peaks: the one of least
        kurtosis.
        """
        starts = [self.kmeans(k)]
        if k == 2:
            varied = standardize(self.X[:, np.ptp(self.X, axis=0) > 0])
            starts.append((varied[:, np.mean(varied**4, axis=0).argmin()] > 0).astype(np.intp))
        return min((self._em(shape, start, k) for start in starts), key=lambda fit: fit.bic)

    def _em(self, shape: str, labels: Ints, k: int) -> Any:
        means = cluster_means(self.X, labels, k)
        ball = np.mean((self.X - means[labels]) ** 2) * np.eye(self.X.shape[1])
        start = np.bincount(labels) / self.n, means, np.tile(ball, (k, 1, 1))
        return gaussian_mixture(self.X, k, covariance=shape, init=start, **ROUGHLY)

    def neighborhoods(self) -> list[int]:
        """No neighborhood may be so large that it could not fit in one of three groups."""
        return sorted({min(m, max(2, self.distinct // 3)) for m in NEIGHBORS})

    def spectral(self, neighbors: int, k: int | None = None) -> SpectralClusters:
        """A graph cannot show clusters much smaller than its neighborhoods, so none are sought."""
        most = k or min(self.most, 2 * self.n // neighbors)
        return spectral(self.X, k, n_neighbors=neighbors, metric="euclidean", max_k=most)

    @property
    def least_size(self) -> int:
        """Fewer rows than this are outliers, and no cluster."""
        return max(SMALLEST, self.n // MOST_SEGMENTS)

    @cached_property
    def single_linkage(self) -> Hierarchy:
        return Hierarchy.from_merges(sorted_merges(self.density.tree), self.n)

    def hdbscan(self, min_samples: int) -> Ints:
        """Noise rejoins the clusters, since discarding rows would dig a valley anywhere."""
        found = hdbscan(self.X, self.least_size, min_samples, metric="euclidean")
        return self.density.without_noise(found.labels)
