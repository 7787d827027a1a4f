"""Every fast route gives the answer of its plain route, on data that is awkward for either."""

import pkgutil
from functools import partial
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import cophenet

import clusterbook as cb
from clusterbook import fast
from clusterbook.core.limits import TEACHING_SIZE
from tests.fast import more
from tests.support import functions_run, switching_at

N = TEACHING_SIZE + 40  # two tiles each way


def groups(rng, d):
    return 6 * rng.normal(size=(5, d))[rng.integers(5, size=N)] + rng.normal(size=(N, d))


SHAPES = {
    "clouds": lambda rng: groups(rng, 2),
    "clouds in 30 columns": lambda rng: groups(rng, 30),
    "a grid in tenths": lambda rng: rng.permutation(np.argwhere(np.ones((27, 20)))) / 10,
    "duplicates": lambda rng: rng.integers(7, size=(N, 3)).astype(float),
    "one-hot": lambda rng: np.eye(9)[rng.integers(9, size=(N, 3))].reshape(N, -1),
    "timestamps": lambda rng: (100 * groups(rng, 2)).round() + 1.7e9,
    "a far outlier": lambda rng: np.vstack([groups(rng, 3)[1:], [1e6] * 3]),
}


def labels_for(X, k=4):
    return np.argsort(np.argsort(X.sum(axis=1), kind="stable")) * k // len(X)


def eps_for(X, metric=None):
    """A distance that occurs in the data, so that many pairs lie exactly on the rim."""
    distances = cb.k_distances(X, 5, metric=metric)
    return np.quantile(distances[distances > 0], 0.3, method="lower")


def tree(X, linkage, **options):
    found = cb.agglomerative(X, linkage, **options).linkage_matrix
    # Single linkage may take tied merges in another order; all pairs still meet at one height.
    return [cophenet(found)] if linkage == "single" else [found]


def dbscan(X, **options):
    found = cb.dbscan(X, eps_for(X, options.get("metric")), 6, **options)
    return [found.labels, found.core]


def optics(X):
    found = cb.optics(X)
    return [found.ordering, found.predecessors, found.reachability]


def hdbscan(X, **options):
    found = cb.hdbscan(X, 8, **options)
    return [found.labels, found.strengths, found.core_distances, found.hierarchy.heights]


def denclue(X):
    found = cb.denclue(X[:200], 2.3 * eps_for(X[:200]) / X.shape[1] ** 0.5)
    return [found.labels, found.basins, found.heights]


def kmeans(X, **options):
    found = cb.kmeans(X, 7, n_init=2, random_state=0, **options)
    return [found.labels, found.centers - X[0], found.sse, found.n_iter, found.predict(X + 0.05)]


def pam(X, k):
    found = cb.kmedoids(X, k)
    return [found.labels, found.medoids, found.cost, found.evaluations]


def relation(X):
    """Fewer points, since the closure by squaring takes n³ steps."""
    return cb.fuzzy_similarity(X[:150])


def indices(X, k):
    return list(cb.evaluate(X, labels_for(X, k), labels_for(X[::-1], 25)).values())


WEIGHTS = np.random.default_rng(0).integers(4, size=N) / 2
RESULTS = {
    "distances": lambda X: [cb.distance_matrix(X), cb.k_distances(X, 7)],
    **{
        f"{linkage} linkage": partial(tree, linkage=linkage)
        for linkage in ("single", "complete", "average", "centroid", "ward")
    },
    "sparse linkages": lambda X: [tree(sparse.csr_array(X), m) for m in ("centroid", "ward")],
    "relations": lambda X: [
        cb.transitive_closure(relation(X)),
        cb.boolean_matrix_clusters(relation(X), 0.95),
    ],
    "k-means": kmeans,
    "weighted k-means": partial(kmeans, sample_weight=WEIGHTS),
    "spherical k-means": lambda X: [cb.spherical_kmeans(X - X[0] + 0.01, 3, random_state=0).labels],
    **{f"PAM, k = {k}": partial(pam, k=k) for k in (1, 3, 12)},
    "DBSCAN": dbscan,
    "DBSCAN, nearest borders": partial(dbscan, border="nearest", metric="manhattan"),
    "weighted DBSCAN": partial(dbscan, sample_weight=WEIGHTS),
    "DBSCAN on a matrix": lambda X: dbscan(cb.distance_matrix(X), metric="precomputed"),
    "DENCLUE": denclue,
    "OPTICS": optics,
    "HDBSCAN": hdbscan,
    "HDBSCAN on a matrix": lambda X: hdbscan(cb.distance_matrix(X), metric="precomputed"),
    "every index": partial(indices, k=4),
    "every index, many clusters": partial(indices, k=210),
    "Hopkins": lambda X: [cb.hopkins(X, random_state=0)],
    "a null sample": lambda X: [cb.null_sample(X[:, 0] - X[0, 0], random_state=0)],
}
for topic in pkgutil.iter_modules(more.__path__, "tests.fast.more."):
    RESULTS |= import_module(topic.name).RESULTS


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("result", RESULTS)
def test_the_fast_route_equals_the_plain_route(result, shape):
    X = SHAPES[shape](np.random.default_rng(len(result)))
    with switching_at(10 * N):
        plain = RESULTS[result](X)
    with switching_at(50):
        quick = RESULTS[result](X)
    for ours, expected in zip(quick, plain, strict=True):
        np.testing.assert_allclose(np.float64(ours), np.float64(expected), rtol=1e-7, atol=1e-11)


def test_the_comparison_reaches_every_module_of_fast():
    def run_all():
        for shape in ("duplicates", "one-hot", "clouds"):
            for result in RESULTS.values():
                result(SHAPES[shape](np.random.default_rng(0)))

    with switching_at(50):
        reached = {Path(code.co_filename) for code in functions_run(run_all)}
    modules = set(Path(fast.__file__).parent.glob("[a-z]*.py"))
    assert modules - reached == set()
