"""The nearest center by a matrix product in float32, with close calls left to subtraction."""

import numpy as np
from scipy.spatial.distance import cdist

from clusterbook.core.blocks import strips
from clusterbook.core.ties import first_lowest_in_columns
from clusterbook.core.tolerances import FLOAT32_ERROR
from clusterbook.core.types import Bools, Data, Floats, Ints
from clusterbook.fast.products import left_factor, right_factor

UNDERFLOW = np.finfo(np.float32).tiny / FLOAT32_ERROR  # smaller squares have lost their digits


class CenterSearch:
    """`nearest_center` for the same points again and again. They must lie around the origin.

    A float32 product takes half the time of a float64 one, and its error is predictable. No
    center may lie farther out than both the points and the rows of `beyond`.
    """

    def __init__(self, X: Floats, beyond: Floats) -> None:
        self.X = X
        self.unit = max(X.max(), -X.min(), np.abs(beyond).max()) or 1.0  # nothing can overflow
        self.error = FLOAT32_ERROR * (X.shape[1] + 4) ** 0.5  # as a share of |x|² + |x - y|²
        self.left = np.empty((len(X), X.shape[1] + 2), dtype=np.float32)
        for rows in strips(*X.shape):
            self.left[rows] = left_factor(X[rows] / self.unit, np.float32)

    def nearest(self, centers: Floats, rows: Ints) -> tuple[Ints, Floats]:
        """For some rising rows, the nearest center, and at least how much farther the second is."""
        right = right_factor(centers / self.unit, np.float32)
        labels = np.empty(len(rows), dtype=np.intp)
        lead = np.empty(len(rows))
        for part in strips(len(rows), len(centers)):
            table, lengths = self._squares(right, rows[part])
            labels[part], first, second = two_lowest(table)
            slack = self.error * lengths + UNDERFLOW
            first_at_most = np.sqrt(np.abs(first) * (1 + self.error) + slack)
            second_at_least = np.sqrt(np.maximum(second * (1 - self.error) - slack, 0))
            lead[part] = second_at_least - first_at_most
            close = part.start + np.flatnonzero(lead[part] <= 0)
            if len(close):
                exact = cdist(centers, self.X[rows[close]], "sqeuclidean")
                labels[close] = first_lowest_in_columns(exact)
        return labels, lead * self.unit

    def _squares(self, right: Data, rows: Ints) -> tuple[Data, Data]:
        """The squared distances from the centers to some rising rows, and those rows' |x|²."""
        run = slice(rows[0], rows[-1] + 1)
        unbroken = run.stop - run.start == len(rows)  # and so needs no copying
        left = self.left[run] if unbroken else self.left.take(rows, axis=0)
        return right @ left.T, left[:, -2]


def two_lowest(table: Data) -> tuple[Data, Data, Data]:
    """For each column, the row of its lowest value, that value and the next. Spoils `table`."""
    m = table.shape[1]
    lowest = table.min(axis=0)
    row = marked_rows(table == lowest)
    table.ravel()[row.astype(np.intp) * m + np.arange(m)] = np.inf
    return row, lowest, table.min(axis=0)


def marked_rows(marks: Bools) -> Data:
    """For each column, the last row that is marked. NumPy's argmax is several times slower."""
    numbers = np.arange(len(marks), dtype=np.min_scalar_type(len(marks)))
    return (marks.view(np.uint8) * numbers[:, None]).max(axis=0)
