"""A fast route earns its place by being twice as fast as the plain one on some ordinary input."""

import numpy as np

import clusterbook as cb
from tests.benchmarks.case import Case, blobs, noise
from tests.support import switching_at


def case(name, n, data, call):
    def plainly(*arguments):
        with switching_at(10**9):
            return call(*arguments)

    return Case(f"{name}, by either route", n, data, call, {"the plain route": plainly}, 2)


def points(d):
    return lambda n: blobs(n, d)[:1]


def labeled(d):
    return lambda n: blobs(n, d)


def linkage(name):
    return case(
        f"{name} linkage", 1_000, points(4), lambda X: cb.agglomerative(X, name.lower()).heights
    )


def relation(n):
    return (cb.fuzzy_similarity(noise(n, 4)),)


def shuffled(size):
    """Labelings with groups of about this size."""
    return lambda n: tuple(np.random.default_rng(2027).integers(n // size + 1, size=(2, n)))


CASES = [
    case("Distance matrix, 100 columns", 2_000, points(100), cb.distance_matrix),
    case("k-distances, 2 columns", 5_000, points(2), lambda X: cb.k_distances(X, 4)),
    case("k-distances, 50 columns", 3_000, points(50), lambda X: cb.k_distances(X, 4)),
    *map(linkage, ["single", "average", "centroid", "Ward"]),
    case("Transitive closure", 600, relation, cb.transitive_closure),
    case("Boolean-matrix clusters", 600, relation, lambda R: cb.boolean_matrix_clusters(R, 0.9)),
    case("k-means", 30_000, points(16), lambda X: cb.kmeans(X, 20, init=X[:20]).labels),
    case("PAM", 3_000, points(4), lambda X: cb.kmedoids(X, 10).medoids),
    case("DBSCAN, 2 columns", 5_000, points(2), lambda X: cb.dbscan(X, 0.3).labels),
    case("DBSCAN, 50 columns", 3_000, points(50), lambda X: cb.dbscan(X, 8).labels),
    case("OPTICS, 50 columns", 3_000, points(50), lambda X: cb.optics(X).ordering),
    case("HDBSCAN, 2 columns", 5_000, points(2), lambda X: cb.hdbscan(X).labels),
    case("HDBSCAN, 50 columns", 3_000, points(50), lambda X: cb.hdbscan(X).labels),
    case("DENCLUE", 2_000, points(2), lambda X: cb.denclue(X, 0.7).labels),
    case("Silhouette", 5_000, labeled(10), cb.silhouette),
    case("Dunn", 5_000, labeled(10), cb.dunn),
    case("Calinski-Harabasz", 1_000_000, labeled(10), cb.calinski_harabasz),
    case("AMI", 2_000, shuffled(400), cb.adjusted_mutual_information),
    case("Matching accuracy", 30_000, shuffled(10), cb.matching_accuracy),
]
