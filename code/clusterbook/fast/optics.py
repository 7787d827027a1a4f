"""OPTICS' walk, measuring only the points that it has not yet visited (chapter 9).

Masking the visited points, as `prim_steps` does, measures every pair twice. Here they are taken
out of the arrays, and the last entry fills the hole, so that nothing else has to move.
"""

from collections.abc import Iterator

import numpy as np

from clusterbook.core.ties import Ties
from clusterbook.core.types import Floats
from clusterbook.fast.products import with_products
from clusterbook.geometry.space import NOBODY, Space
from clusterbook.geometry.spanning import Link


def shrinking_walk(space: Space, core: Floats, ties: Ties) -> Iterator[Link]:
    """The same links as `optics_steps`, in the same order."""
    space = with_products(space)
    points = space.points.copy()
    row = np.arange(space.n)
    best = np.full(space.n, np.inf)
    source = np.full(space.n, NOBODY)
    for last in reversed(range(space.n)):
        (tied,) = np.nonzero(best <= ties.ceiling(best[best.argmin()]))
        t = tied[row[tied].argmin()]  # the arrays are out of order, so look for the lowest row
        x = row[t]
        yield Link(source[t], x, best[t])
        for array in (points, row, best, source):
            array[t] = array[last]
        points, row, best, source = points[:last], row[:last], best[:last], source[:last]
        distances = space.between(space.points[x : x + 1], points)[0]
        (closer,) = (distances < best).nonzero()  # few are, and only they need the rule for ties
        offer = np.maximum(distances[closer], core[x])
        better = ties.less(offer, best[closer])
        closer = closer[better]
        best[closer] = offer[better]
        source[closer] = x
