"""Prim's algorithm, a whole component at a time: the end of a spanning tree in many columns."""

import numpy as np

from clusterbook.core.blocks import spans, strips
from clusterbook.core.hierarchy import Edges
from clusterbook.core.progress import with_progress
from clusterbook.core.tolerances import DRIFT
from clusterbook.core.types import Bools, Floats, Ints
from clusterbook.fast.products import ProductCoordinates
from clusterbook.fast.tiles import SIDE
from clusterbook.geometry.distances import pairwise
from clusterbook.geometry.space import Coordinates, Space
from clusterbook.geometry.spanning import reachability_edges


def prim_by_components(space: Space, core: Floats, component: Ints) -> Edges:
    """The edges that join all the components, from at most one pass over the distances."""
    order = np.argsort(component)  # so that a strip of columns is soon wholly in the tree
    space, core, component = space.take(order), core[order], component[order]
    count = component.max() + 1
    best = np.full(space.n, np.inf)  # each point's cheapest edge to the tree so far
    source = np.zeros(space.n, dtype=np.intp)  # and the component at its other end
    outside = np.ones(space.n, dtype=bool)
    newest = component[0]
    ends = []
    for _ in with_progress(range(count - 1), "Spanning tree", n=space.n, total=count - 1):
        members = np.flatnonzero(component == newest)
        outside[members] = False
        if isinstance(space, Coordinates) and len(members) > SIDE:  # enough to repay a bound
            offer = promising_edges(space, core, members, outside, component, best)
        else:
            offer = cheapest_edges(space, core, members, outside)
        source[offer < best] = newest
        best = np.minimum(best, offer)
        j = np.where(outside, best, np.inf).argmin()
        near = np.flatnonzero(component == source[j])
        i = near[reachability_edges(space, core, near, np.full(len(near), j)).lengths.argmin()]
        ends.append((i, j))
        newest = component[j]
    edges = reachability_edges(space, core, *np.array(ends).T)
    return Edges(order[edges.i], order[edges.j], edges.lengths)


def promising_edges(
    space: Coordinates, core: Floats, members: Ints, outside: Bools, component: Ints, best: Floats
) -> Floats:
    """`cheapest_edges`, but infinite for a point that cannot hold its component's `best` edge.

    The members lie in a ball, and no edge to them is shorter than the way to that ball. Each
    component's nearest point is measured first, to give the others an edge to beat.
    """
    offer = np.full(space.n, np.inf)
    starts = np.flatnonzero(np.diff(component, prepend=-1))

    def measure(wanted: Bools) -> None:
        rows = np.append(members, np.flatnonzero(wanted & outside))
        firsts = np.arange(len(members))
        offer[rows] = cheapest_edges(space.take(rows), core[rows], firsts, outside[rows])

    center = space.points[members].mean(axis=0, keepdims=True)
    away = pairwise(center, space.points, space.norm)[0]
    measure(away == np.minimum.reduceat(away, starts)[component])
    to_beat = np.minimum.reduceat(np.minimum(best, offer), starts)[component]
    to_ball = np.maximum(away * (1 - DRIFT) - away[members].max(), 0)
    measure(space.from_chord(to_ball) < to_beat)
    return offer


def cheapest_edges(space: Space, core: Floats, members: Ints, outside: Bools) -> Floats:
    """For each point `outside`, its shortest edge to one of the `members`."""
    block, power = space.block, 1
    if isinstance(space, ProductCoordinates) and space.metric == "euclidean":
        block, power = space.squared_block, 2  # the roots would take a third of the time
    cheapest = np.full(space.n, np.inf)
    for part in spans(len(members), SIDE):
        rows = members[part]
        least = core[rows, None] ** power
        for columns in strips(space.n, len(rows)):
            if outside[columns].any():
                costs = block(rows, columns)
                np.maximum(costs, least, out=costs)
                cheapest[columns] = np.minimum(cheapest[columns], costs.min(axis=0))
    return np.maximum(cheapest ** (1 / power), core)
