"""The minimum outgoing edge of each component, for Borůvka's algorithm.

Each point's nearest neighbors are listed once. No edge from it to a point off its list can be
shorter than the list's last, so most components find their edge on the lists, and know it. The
points that leave room for doubt get a dual-tree search. In many columns boxes prune nothing, so
there the tree is finished by Prim's algorithm, a whole component at a time (`component_prim`).
"""

from functools import cached_property

import numpy as np

from clusterbook.core.hierarchy import Edges
from clusterbook.core.types import Floats, Ints
from clusterbook.fast.component_prim import prim_by_components
from clusterbook.fast.dual_tree import BestEdges, DualTree
from clusterbook.fast.neighbors import nearest_by_search
from clusterbook.fast.products import with_products
from clusterbook.geometry.space import Coordinates, Space

LISTED = 12  # neighbors remembered for each point
SURE_SHARE = 0.25  # while this share of the components are sure, the others can sit a round out
POINTS_PER_SIDE = 3.5  # boxes beat measuring every pair from about this many points to the power d


class OutgoingSearch:
    def __init__(self, space: Space, core: Floats) -> None:
        self.space = with_products(space)
        self.core = core
        distances, near = nearest_by_search(space, min(LISTED, space.n))
        self.floor = np.maximum(distances[:, -1], core)  # no edge off the list is shorter
        costs = np.maximum(distances, np.maximum(core[:, None], core[near]))
        self.listed = Edges(
            np.repeat(np.arange(space.n), near.shape[1]), near.ravel(), costs.ravel()
        )

    def shortest_edges(self, component: Ints) -> Edges:
        """Edges of the minimum spanning tree, enough to join a good share of the components."""
        best = BestEdges(component)
        self._offer_listed(best)
        in_doubt = self.floor < best.lengths[component]
        sure = np.bincount(component[in_doubt], minlength=len(best.lengths)) == 0
        if sure.mean() < SURE_SHARE:
            if not self._boxes_help():
                return prim_by_components(self.space, self.core, component)
            sure[:] = True
            sure[np.bincount(component).argmax()] = False  # the largest costs most, and can wait
            self._tree.search(best, in_doubt & sure[component])
        return without_loops(Edges(best.i[sure], best.j[sure], best.lengths[sure]), component)

    def _offer_listed(self, best: BestEdges) -> None:
        """An edge that lies within a component stays so, and is dropped for good."""
        i, j, costs = self.listed
        outgoing = np.flatnonzero(best.component[i] != best.component[j])
        self.listed = Edges(i[outgoing], j[outgoing], costs[outgoing])
        best.offer_outgoing(*self.listed)

    def _boxes_help(self) -> bool:
        n, d = self.space.points.shape
        return isinstance(self.space, Coordinates) and n ** (1 / d) >= POINTS_PER_SIDE

    @cached_property
    def _tree(self) -> DualTree:
        assert isinstance(self.space, Coordinates)
        return DualTree(self.space, self.core, self.floor)


def without_loops(edges: Edges, component: Ints) -> Edges:
    """Tied edges may form a loop. So rank them, and let each owner take the best that it touches.

    The last-ranked edge of a loop is then taken by neither of its ends.
    """
    order = np.argsort(edges.lengths)
    rank = np.arange(len(order))
    owner = component[edges.i[order]]
    target = component[edges.j[order]]
    best = np.full(component.max() + 1, len(order))
    best[owner] = rank
    np.minimum.at(best, target, rank)
    taken = order[np.flatnonzero(np.bincount(best[owner]))]
    return Edges(edges.i[taken], edges.j[taken], edges.lengths[taken])
