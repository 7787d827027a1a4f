"""How each column differs between the segments, in the file's own units."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from clusterbook.core.types import Bools, Floats, Ints
from clusterbook.geometry.means import cluster_means
from clusterbook.reporting.tables.encoding import as_floats, is_nominal
from clusterbook.reporting.words import percent, rounded

MOST_RANKED = 5_000_000  # cells; beyond that, evenly spaced rows stand for the rest


class Cell(NamedTuple):
    """A typical value, a line to go under it, and a tint from -1 (low) to 1 (high)."""

    value: str
    detail: str
    lean: float


def leans(values: pd.DataFrame, segments: Ints, k: int) -> pd.DataFrame:
    """For each segment and column, how far the segment stands from the other rows, from -1 to 1.

    For numbers it is the rank-biserial correlation. For a category it is by how much the share of
    its marking levels in the segment exceeds their share elsewhere.
    """
    firsts = np.unique(segments, return_index=True)[1]
    rows = np.union1d(firsts, np.arange(0, len(values), values.size // MOST_RANKED + 1))
    values, segments = values.iloc[rows], segments[rows]
    ranks = pd.DataFrame(as_floats(values)).rank()
    centered = (ranks / (ranks.count() + 1) - 0.5).fillna(0).to_numpy()
    others = 1 - np.bincount(segments) / len(segments)
    found = 2 * cluster_means(centered, segments, k) / others[:, None]
    for j in np.flatnonzero([is_nominal(kind) for kind in values.dtypes]):
        contrast = Contrast(values[values.columns[int(j)]], segments, k)
        found[:, j] = [contrast.excess[p, contrast.marking(p)].sum() for p in range(k)]
    return pd.DataFrame(found, columns=values.columns)


@dataclass(frozen=True, eq=False)
class Contrast:
    """One column, segment by segment."""

    column: pd.Series
    segments: Ints
    k: int

    @property
    def has_levels(self) -> bool:
        return isinstance(self.column.dtype, pd.CategoricalDtype)

    @cached_property
    def counts(self) -> Floats:
        """Rows for each segment and level."""
        codes = self.column.cat.codes.to_numpy()
        counts = np.zeros((self.k, len(self.column.cat.categories)))
        np.add.at(counts, (self.segments[codes >= 0], codes[codes >= 0]), 1)
        return counts

    @cached_property
    def excess(self) -> Floats:
        return _shares(self.counts) - _shares(self.counts.sum(axis=0) - self.counts)

    @cached_property
    def quartiles(self) -> pd.DataFrame:
        return self.column.groupby(self.segments).quantile(np.array([0.25, 0.5, 0.75])).unstack()

    @cached_property
    def spread(self) -> float:
        """The differences that the digits must show: in the column, or else within a segment."""
        widths = self.quartiles[0.75] - self.quartiles[0.25]
        return float(np.nanmin([self.column.std(), widths[widths > 0].median(), np.inf]))

    def show(self, value: object) -> str:
        if pd.isna([value]).all():
            return "–"
        if isinstance(value, float):
            return f"{value:.12g}" if self.has_levels else rounded(value, self.spread)
        return str(value)

    def marking(self, p: int) -> Ints:
        """The level that marks the segment out, and a second if it does so half as much."""
        best = np.argsort(-self.excess[p], kind="stable")[:2]
        second_counts = self.excess[p, best[-1]] > self.excess[p, best[0]] / 2
        return best if second_counts else best[:1]

    def marked_rows(self, p: int) -> Bools:
        return np.isin(self.column.cat.codes, self.marking(p))

    def levels(self, p: int) -> list[str]:
        return [str(level) for level in self.column.cat.categories[self.marking(p)]]

    def is_middling(self, p: int) -> bool:
        """Whether the segment keeps to the middle of a measurement, and does not span it."""
        if self.has_levels:
            return False
        low, high = self.column.quantile([0.3, 0.7])
        return bool(low <= self.quartiles[0.25][p] < self.quartiles[0.75][p] <= high)

    def sentence(self, p: int) -> str:
        if self.has_levels:
            counts = np.array([self.counts[p], self.counts.sum(axis=0) - self.counts[p]])
            here, elsewhere = _shares(counts)[:, self.marking(p)].sum(axis=1)
            levels = " or ".join(f"“{level}”" for level in self.levels(p))
            return f"{levels} for {percent(here)}, against {percent(elsewhere)} elsewhere"
        inside, outside = self.column[self.segments == p], self.column[self.segments != p]
        typical, other = self.show(inside.median()), self.show(outside.median())
        if typical == other and not self.is_middling(p):  # as where most rows are 0
            mean, other = self.show(inside.mean()), self.show(outside.mean())
            return f"{mean} on average, against {other} elsewhere"
        return f"typically {typical}, against {other} elsewhere"

    def cell(self, p: int, lean: float) -> Cell:
        if self.has_levels:
            if not self.counts[p].any():
                return Cell("–", "", 0)
            j = self.counts[p].argmax()
            level, share = self.column.cat.categories[j], _shares(self.counts)[p, j]
            return Cell(str(level), percent(share), max(self.excess[p, j], 0))
        low, middle, high = map(self.show, self.quartiles.loc[p])
        return Cell(middle, f"{low} to {high}" if low != high else "", lean)


def _shares(counts: Floats) -> Floats:
    return counts / np.maximum(counts.sum(axis=-1, keepdims=True), 1)
