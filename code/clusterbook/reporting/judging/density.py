"""How crowded it is at each point, and halfway between neighbors. No clustering is involved."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import cdist

from clusterbook.core.blocks import strips
from clusterbook.core.hierarchy import Edges
from clusterbook.core.labels import NOISE
from clusterbook.core.tolerances import CANCELLATION, LARGEST
from clusterbook.core.types import Floats, Ints
from clusterbook.geometry.metrics import as_space
from clusterbook.reporting.judging.constants import NEIGHBORS
from clusterbook.routes import nearest, spanning_tree

RADII = 24  # the fineness of a grid; more would only cost time


class LocalDensity:
    """Points, links between neighbors, and counts of points in balls of many radii.

    Each part is computed when first needed. The counts take O(n²) time and O(n) memory.
    """

    def __init__(self, points: Floats) -> None:
        self.points, self.n = points, len(points)
        self.space = as_space(points, "euclidean")

    @cached_property
    def near(self) -> tuple[Floats, Ints]:
        """The distances to, and rows of, each point itself and its nearest neighbors."""
        return nearest(self.space, min(NEIGHBORS[0] + 1, self.n))

    @cached_property
    def tree(self) -> Edges:
        return spanning_tree(self.space)

    @cached_property
    def links(self) -> Ints:
        """Pairs of near neighbors, and the spanning tree's edges so that nothing is cut off."""
        near, tree = self.near[1], self.tree
        i = np.append(np.repeat(np.arange(self.n), near.shape[1]), tree.i)
        j = np.append(near.ravel(), tree.j)
        codes = np.unique((np.minimum(i, j) * self.n + np.maximum(i, j))[i != j])
        return np.column_stack(np.divmod(codes, self.n))

    @cached_property
    def radii(self) -> Floats:
        """From a ball that holds a few points in a crowded place, to one that holds most."""
        largest = np.quantile(cdist(self.points[:: self.n // 200 + 1], self.points), 0.75) or 1.0
        smallest = max(np.quantile(self.near[0][:, -1], 0.1), CANCELLATION * largest)
        return np.geomspace(min(smallest, largest / 1.5), largest, RADII)

    @cached_property
    def at_points(self) -> Ints:
        return self.count(self.points)

    @cached_property
    def on_links(self) -> Ints:
        """A link is as crowded as the emptiest of its two ends and its middle."""
        middles = self.count(self.points[self.links].mean(axis=1))
        return np.minimum(middles, self.at_points[self.links].min(axis=1))

    @cached_property
    def _expanded(self) -> tuple[Floats, Floats]:
        """For |p - x|² as one product, whose rounding is far below the smallest radius."""
        origin = np.median(self.points, axis=0)
        X = self.points - origin
        return origin, np.vstack([-2 * X.T, np.ones(self.n), np.square(X).sum(axis=1)])

    def count(self, places: Floats) -> Ints:
        """For each place and each radius, the number of points within that radius."""
        counts = np.empty((len(places), RADII), dtype=np.intp)
        limits = (self.radii**2).astype(np.float32)
        origin, columns = self._expanded
        places = places - origin
        rows = np.column_stack([places, np.square(places).sum(axis=1), np.ones(len(places))])
        for span in strips(len(places), self.n):
            squared = (rows[span] @ columns).astype(np.float32)
            squared.sort(axis=1)
            counts[span] = [row.searchsorted(limits) for row in squared]
        return counts

    def without_noise(self, labels: Ints) -> Ints:
        """Give each noise point the cluster that it can reach by the shortest steps."""
        inside = np.flatnonzero(labels != NOISE)
        if len(inside) in (0, self.n):
            return np.maximum(labels, 0)
        i, j = self.links.T
        lengths = np.linalg.norm(self.points[i] - self.points[j], axis=1)
        costs = (lengths / (lengths.max() or 1)) ** 4  # two short steps beat a long one
        costs += LARGEST**-2  # a link of cost 0 would count as absent
        graph = sparse.csr_array((costs, (i.astype(np.int32), j.astype(np.int32))), (self.n,) * 2)
        source = dijkstra(graph, False, inside, return_predecessors=True, min_only=True)[2]
        return labels[source]
