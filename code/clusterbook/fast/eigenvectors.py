"""The smallest eigenvalues of a large connected graph's normalized Laplacian, by Lanczos."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.csgraph import dijkstra
from scipy.sparse.linalg import LinearOperator, eigsh, splu

from clusterbook.core.ties import at_least
from clusterbook.core.tolerances import DRIFT
from clusterbook.core.types import Floats
from clusterbook.geometry.graphs import Graph

# A factorization fills a dense block as wide as the graph's widest cross-section. It is used
# while that block has at most this many entries for each of the graph's, so memory stays linear.
MOST_FILL = 10
SHIFT = 1e-7  # makes the Laplacian invertible; it is taken off again
ROUGHLY = 1e-3  # the error allowed while only looking whether an eigenvalue was missed

Operator = Callable[[Floats], Floats]


def sparse_eigenvectors(graph: Graph, count: int) -> tuple[Floats, Floats]:
    """The `count` smallest eigenvalues, and their eigenvectors divided by the root of the degree.

    A thin graph, such as that of points in a plane, has crowded eigenvalues, which inverting
    the Laplacian spreads out. A thick one is too costly to invert, and does not need it.
    """
    A = graph.sparse()
    scale = 1 / np.sqrt(graph.degrees)
    M = diags_array(scale) @ A @ diags_array(scale)  # the Laplacian is I - M
    width = _widest_section(A)
    thin = 3 * width < graph.n  # a small graph always fits in memory, however thick
    if thin and width**2 <= MOST_FILL * A.nnz:
        values, vectors = _largest(_inverse_of_laplacian(M), graph.n, count)
        values = 1 / values - SHIFT
    else:
        values, vectors = _largest(lambda v: v + M @ v, graph.n, count)
        values = 2 - values
    return values, scale[:, None] * vectors


def _largest(apply: Operator, n: int, count: int) -> tuple[Floats, Floats]:
    """The largest eigenvalues of an operator that has no negative ones, the largest first.

    From one starting vector, Lanczos can miss copies of an eigenvalue that a symmetric graph
    repeats. So it is started again, apart from the vectors found, until nothing larger turns up.
    """
    rng = np.random.default_rng(0)
    values, vectors = _lanczos(apply, rng.normal(size=n), count, DRIFT)
    while True:
        order = np.argsort(-values)[:count]
        values, vectors = values[order], vectors[:, order]
        rest = _apart_from(vectors, apply)
        value, vector = _lanczos(rest, rng.normal(size=n), 1, ROUGHLY)
        if at_least(values[-1], value[0]):
            return values, vectors
        value, vector = _lanczos(rest, vector[:, 0], 1, DRIFT)
        values, vectors = np.append(values, value), np.hstack([vectors, vector])


def _lanczos(apply: Operator, start: Floats, count: int, error: float) -> tuple[Floats, Floats]:
    n = len(start)
    operator = LinearOperator((n, n), apply, dtype=float)
    return eigsh(operator, count, which="LA", v0=start, ncv=min(2 * count + 20, n), tol=error)


def _apart_from(vectors: Floats, apply: Operator) -> Operator:
    def project(v: Floats) -> Floats:
        return v - vectors @ (v @ vectors)

    return lambda v: project(apply(project(v)))


def _inverse_of_laplacian(M: csr_array) -> Operator:
    shifted = ((1 + SHIFT) * eye_array(M.shape[0]) - M).tocsc()
    return splu(shifted, "MMD_AT_PLUS_A", 0, options={"SymmetricMode": True}).solve


def _widest_section(A: csr_array) -> int:
    """The most nodes that lie the same number of steps from the first."""
    steps = dijkstra(A, indices=0, unweighted=True)
    return int(np.bincount(steps.astype(np.intp)).max())
