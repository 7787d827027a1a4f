"""Distances by a matrix product: |x - y|² = |x|² - 2 x·y + |y|².

Append |x|² and 1 to each row, and the whole right side is one product, which a processor does
many times faster than it subtracts pairs of rows. The price is cancellation: when x and y are
much closer to each other than to the origin, the digits that matter are lost. So the points are
centered, and what is still in doubt is measured again by subtraction.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.spatial.distance import cdist

from clusterbook.core.tolerances import CANCELLATION, LARGEST, TIE
from clusterbook.core.types import Data, Floats, Ints
from clusterbook.geometry.scaling import middle
from clusterbook.geometry.space import Coordinates, Space


def left_factor(X: Floats, dtype: type = np.float64) -> Data:
    """Rows of (x, |x|², 1)."""
    factor = np.ones((len(X), X.shape[1] + 2), dtype=dtype)
    factor[:, :-2] = X
    factor[:, -2] = np.einsum("ij,ij->i", X, X)
    return factor


def right_factor(Y: Floats, dtype: type = np.float64) -> Data:
    """Rows of (-2y, 1, |y|²). Then ``left_factor(X) @ right_factor(Y).T`` is |x - y|²."""
    factor = np.ones((len(Y), Y.shape[1] + 2), dtype=dtype)
    factor[:, :-2] = -2 * Y
    factor[:, -1] = np.einsum("ij,ij->i", Y, Y)
    return factor


def with_products(space: Space) -> Space:
    """The same points, with faster blocks if they have coordinates."""
    if type(space) is Coordinates:
        return ProductCoordinates(space.points, space.metric, space.precision)
    return space


@dataclass(frozen=True, eq=False)
class ProductCoordinates(Coordinates):
    """`Coordinates` whose Euclidean blocks come from a matrix product."""

    @cached_property
    def _factors(self) -> tuple[Floats, Floats]:
        centered = self.points - middle(self.points)
        return left_factor(centered), right_factor(centered)

    @cached_property
    def _row_numbers(self) -> Ints:
        return np.arange(self.n)

    def between(self, A: Floats, B: Floats) -> Floats:
        return self.from_chord(cdist(A, B, self.norm))

    def block(self, rows: slice | Ints, columns: slice) -> Floats:
        if self.norm != "euclidean":
            return super().block(rows, columns)
        squared = self.squared_block(rows, columns)
        return self.from_chord(np.sqrt(squared, out=squared))

    def squared_block(self, rows: slice | Ints, columns: slice) -> Floats:
        """Squared chords. Those that have lost too many digits are redone."""
        left, right = self._factors
        squared = left[rows] @ right[columns].T
        diagonal = self._diagonal(rows, columns, squared.shape[1])
        squared[diagonal] = np.inf  # a point's distance to itself is not in doubt
        least = CANCELLATION * left[rows, -2]
        redo = np.flatnonzero(squared.min(axis=1) <= least)
        if len(redo):
            # Only the columns in doubt, or else a few copies of each point would undo all the gain.
            doubted = np.flatnonzero((squared[redo] <= least[redo, None]).any(axis=0))
            A, B = self.points[rows][redo], self.points[columns][doubted]
            squared[redo[:, None], doubted] = cdist(A, B, "sqeuclidean")
        squared[diagonal] = 0
        return squared

    def pairs_within(self, rows: slice, columns: slice, radius: float) -> tuple[Ints, Ints]:
        if self.norm != "euclidean":
            return super().pairs_within(rows, columns, radius)
        left, right = self._factors
        squared = (left[rows] @ right[columns].T).ravel()
        limit = np.float64(min(self.to_chord(radius), LARGEST)) ** 2
        error = TIE * (left[rows, -2].max() + limit)
        cells = np.flatnonzero(squared <= limit + error)
        i, j = np.divmod(cells, columns.stop - columns.start)
        i += rows.start
        j += columns.start
        close = squared[cells] < limit - error
        in_doubt = np.flatnonzero(~close)
        close[in_doubt] = self.paired(i[in_doubt], j[in_doubt]) <= radius
        return i[close], j[close]

    def _diagonal(self, rows: slice | Ints, columns: slice, width: int) -> tuple[Ints, Ints]:
        """Where in a block a point meets itself."""
        column = self._row_numbers[rows] - (columns.start or 0)
        row = np.flatnonzero((column >= 0) & (column < width))
        return row, column[row]
