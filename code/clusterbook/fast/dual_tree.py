"""A dual-tree search for short edges between components.

The points are halved again and again into nested boxes, as in a k-d tree. The search starts from
the pair (all points, all points), and halves both sides. It drops a pair of boxes as soon as they
lie within one component, or are farther apart than the edges that are already known. All the
pairs of one level are handled together, as arrays.
"""

import numpy as np

from clusterbook.core.blocks import CACHE_CELLS, spans
from clusterbook.core.types import Bools, Data, Floats, Ints
from clusterbook.geometry.distances import step_lengths
from clusterbook.geometry.space import Coordinates
from clusterbook.geometry.spanning import reachability_edges


class BestEdges:
    """For each component p, the best edge found so far: from ``i[p]`` in it to ``j[p]`` outside."""

    def __init__(self, component: Ints) -> None:
        count = component.max() + 1
        self.component = component
        self.lengths = np.full(count, np.inf)
        self.i = np.zeros(count, dtype=np.intp)
        self.j = np.zeros(count, dtype=np.intp)

    def offer(self, i: Ints, j: Ints, lengths: Floats) -> None:
        """Keep, for each component, the shortest of these edges that leaves it and is better."""
        owner = self.component[i]
        useful = np.flatnonzero((lengths < self.lengths[owner]) & (owner != self.component[j]))
        self.offer_outgoing(i[useful], j[useful], lengths[useful])

    def offer_outgoing(self, i: Ints, j: Ints, lengths: Floats) -> None:
        """The same, for edges that are known to leave their components."""
        owner = self.component[i]
        np.minimum.at(self.lengths, owner, lengths)
        shortest = np.flatnonzero(lengths == self.lengths[owner])
        first = np.full(len(self.lengths), len(i))
        np.minimum.at(first, owner[shortest], shortest)
        owners = np.flatnonzero(first < len(i))
        self.i[owners] = i[first[owners]]
        self.j[owners] = j[first[owners]]


class DualTree:
    """Box t of one level is halved into boxes 2t and 2t + 1 of the next.

    A box is a run of `order`. What is known about the boxes is held as one array for each level.
    """

    def __init__(self, space: Coordinates, core: Floats, floor: Floats) -> None:
        self.space, self.core, self.floor = space, core, floor
        columns = space.points.T.copy()
        self.order = halving_order(columns)
        self.low = by_level(columns[:, self.order], np.minimum)
        self.high = by_level(columns[:, self.order], np.maximum)
        self.least_core = by_level(core[self.order], np.minimum)

    def search(self, best: BestEdges, asking: Bools) -> None:
        """Offer `best` every edge from an `asking` point that might beat what it has."""
        component = best.component[self.order]
        asking = asking[self.order]
        lowest = by_level(component, np.minimum)
        highest = by_level(component, np.maximum)
        floor = by_level(np.where(asking, self.floor[self.order], np.inf), np.minimum)
        border = np.flatnonzero(np.diff(component))  # these give every component an edge to beat
        self._offer(best, border, border + 1)
        self._offer(best, border + 1, border)
        root = np.zeros(1, dtype=np.intp)
        waiting: list[tuple[int, Ints, Ints]] = [(1, root, root)]
        while waiting:
            level, a, b = waiting.pop()
            a, b = halved(a, b)
            size = len(component) >> level
            # An edge from box a matters only if it is shorter than this.
            wanted = np.where(asking, best.lengths[component], 0).reshape(-1, size).max(axis=1)
            # No edge from box a to box b is shorter than this.
            bound = np.maximum(floor[level][a], self.least_core[level][b])
            bound = np.maximum(bound, self._gaps(level, a, b))
            mixed = (lowest[level][a] < highest[level][b]) | (lowest[level][b] < highest[level][a])
            kept = np.flatnonzero(mixed & (bound < wanted[a]))
            a, b = a[kept], b[kept]
            self._offer(best, a * size, b * size)  # the first point of each box
            if size > 1:
                for part in spans(len(a), max(CACHE_CELLS, len(component)) // 8):
                    waiting.append((level + 1, a[part], b[part]))

    def _gaps(self, level: int, a: Ints, b: Ints) -> Floats:
        """The shortest distance between each pair of boxes."""
        low, high = self.low[level], self.high[level]
        a_after_b = low.take(a, axis=1) - high.take(b, axis=1)
        b_after_a = low.take(b, axis=1) - high.take(a, axis=1)
        steps = np.maximum(np.maximum(a_after_b, b_after_a), 0)
        return self.space.from_chord(step_lengths(steps, self.space.norm))

    def _offer(self, best: BestEdges, a: Ints, b: Ints) -> None:
        """Offer the edges between the points at places `a` and `b` of the order."""
        best.offer(*reachability_edges(self.space, self.core, self.order[a], self.order[b]))


def halved(a: Ints, b: Ints) -> tuple[Ints, Ints]:
    """The four pairs of halves of each pair of boxes."""
    half_of_a, half_of_b = np.divmod(np.arange(4), 2)
    return (2 * a[:, None] + half_of_a).ravel(), (2 * b[:, None] + half_of_b).ravel()


def halving_order(columns: Floats) -> Ints:
    """The rows, some twice to make a power of two, with each box sorted along its longest side."""
    n = columns.shape[1]
    depth = (n - 1).bit_length()
    order = np.resize(np.arange(n), 2**depth)
    for level in range(depth - 1):
        boxes = order.reshape(2**level, -1)
        coordinates = columns.take(boxes, axis=1)  # column, box, point
        longest = np.ptp(coordinates, axis=2).argmax(axis=0)
        along = coordinates[longest, np.arange(len(boxes))]
        order = np.take_along_axis(boxes, along.argsort(axis=1), axis=1).ravel()
    return order


def by_level(values: Data, combine: np.ufunc) -> list[Data]:
    """For each level from the root down, `values` combined over each box."""
    levels = [np.ascontiguousarray(values)]
    while levels[-1].shape[-1] > 1:
        halves = levels[-1]
        levels.append(combine(halves[..., ::2], halves[..., 1::2]))
    return levels[::-1]
