"""The distance matrix, one small square at a time.

A tile stays in the processor's cache while it is used, and serves for its mirror image too. So a
job that needs every distance takes half the time, and no n x n memory.
"""

from collections.abc import Iterator

import numpy as np

from clusterbook.core.blocks import CACHE_CELLS, spans
from clusterbook.core.limits import MAX_PAIRWISE_POINTS, require_at_most
from clusterbook.core.progress import with_progress
from clusterbook.core.types import Floats
from clusterbook.fast.products import with_products
from clusterbook.fast.threads import in_parallel
from clusterbook.geometry.space import Space

SIDE = int(CACHE_CELLS**0.5) // 32 * 32  # matrix products like a multiple of 32
EXACT_COLUMNS = 24  # up to here, subtracting keeps every digit at little more than a product's cost


def tiles(n: int, title: str) -> Iterator[tuple[slice, slice]]:
    """The rows and columns of each tile on or above the diagonal."""
    require_at_most(MAX_PAIRWISE_POINTS, n, title)
    across = len(spans(n, SIDE))
    return with_progress(_squares(n), title, n=n, total=across * (across + 1) // 2)


def _squares(n: int) -> Iterator[tuple[slice, slice]]:
    parts = spans(n, SIDE)
    return ((rows, columns) for t, rows in enumerate(parts) for columns in parts[t:])


def matrix_by_tiles(space: Space) -> Floats:
    """The whole matrix, exactly symmetric."""
    space = with_products(space)
    exact = space.points.shape[1] <= EXACT_COLUMNS
    title = "the distance matrix"
    D = np.empty((space.n, space.n))

    def fill(square: tuple[slice, slice]) -> None:
        rows, columns = square
        if exact:
            tile = space.between(space.points[rows], space.points[columns])
        else:
            tile = space.block(rows, columns)
        if rows == columns:
            tile = np.maximum(tile, tile.T)
        D[rows, columns] = tile
        D[columns, rows] = tile.T

    if exact:
        in_parallel(fill, list(_squares(space.n)), title, n=space.n)
    else:  # a matrix product has threads of its own
        for square in tiles(space.n, title):
            fill(square)
    return D
