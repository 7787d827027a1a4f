"""Who is in each segment: a name, what sets it apart, and a few typical rows."""

import re
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from clusterbook.core.labels import NOISE
from clusterbook.reporting.findings import Findings
from clusterbook.reporting.page.contrasts import Contrast, leans
from clusterbook.reporting.tables.cells import as_text
from clusterbook.reporting.tables.encoding import is_nominal
from clusterbook.text.summaries import top_terms, typical_documents

TRAITS = 4
TYPICAL = 3
MARKED = 0.3  # a lean from which a column is worth a place in a name
NOTICEABLE = 0.15
USELESS = ("empty", "constant", "more than half missing")
Trait = tuple[str, str]  # a column, and what is special about it


@dataclass(frozen=True)
class Group:
    """`extras` are traits in columns that were set aside. `typical` are data rows, from 0."""

    name: str
    size: int
    traits: list[Trait]
    extras: list[Trait]
    typical: list[int]


class Portraits:
    """`lean` covers the columns that were `used`, and the `others` that can describe a group."""

    def __init__(self, report: Findings) -> None:
        self.report, self.k = report, report.n_segments
        self.inside = report.analysis.segments != NOISE
        self.segments = report.analysis.segments[self.inside]
        self.used = [] if report.data.vectors else report.columns_used
        columns, ignored = report.selection.columns, report.ignored_because
        self.others = [
            name
            for name, column in columns.items()
            if column.values is not None and column.unfit not in USELESS
            if ignored.get(name, "the labels to judge") != "the labels to judge"
        ]
        everything = report.selection.frame(self.used + self.others)
        self.values = everything.reindex(report.data.rows[self.inside])
        self.lean = leans(self.values, self.segments, self.k)
        self._contrasts: dict[str, Contrast] = {}
        groups = self._topics() if report.data.vectors else [*map(self._group, range(self.k))]
        self.groups = self._named_apart(groups)

    def contrast(self, name: str) -> Contrast:
        if name not in self._contrasts:
            self._contrasts[name] = Contrast(self.values[name], self.segments, self.k)
        return self._contrasts[name]

    def telling(self, names: list[str]) -> list[str]:
        """The columns, with those that differ most between the segments first."""
        strength = np.bincount(self.segments) @ np.square(self.lean[names].to_numpy())
        return [names[j] for j in np.argsort(-strength.round(6), kind="stable")]

    def row_names(self, rows: list[int]) -> list[str]:
        """From the first column of names or identifiers, or else the rows' numbers."""
        report = self.report
        for kind in ("text", "identifier"):
            for name, column in report.selection.columns.items():
                if column.unfit == kind and name not in report.columns_used:
                    cells = as_text(report.table.cells[name].iloc[rows])
                    title = f"{name} " if all(map(str.isdecimal, cells)) else ""
                    if all(0 < len(cell) <= 40 for cell in cells):
                        return [title + cell for cell in cells]
        return [f"row {row + 1}" for row in rows]

    def _group(self, p: int) -> Group:
        marks = self._marks(p, self.used)
        if len(marks) < 2:
            marks += self._middling(p)
        name = self._name(p, marks[:2]) or "Near the middle"
        traits = self._traits(p, marks or self.telling(self.used)[:2])
        return Group(name, self._size(p), traits, self._extras(p), self._typical(p))

    def _topics(self) -> list[Group]:
        vectors, segments = self.report.data.vectors, self.report.analysis.segments
        assert vectors is not None
        terms, typical = top_terms(vectors, segments), typical_documents(vectors, segments, TYPICAL)
        return [
            Group(
                ", ".join(terms[p][:3]) or "No telling terms",
                self._size(p),
                [("Telling terms", ", ".join(terms[p]))],
                self._extras(p),
                vectors.rows[typical[p]].tolist(),
            )
            for p in range(self.k)
        ]

    def _size(self, p: int) -> int:
        return int(np.sum(self.segments == p))

    def _marks(self, p: int, names: list[str], least: float = MARKED) -> list[str]:
        """The columns that set the segment apart. Of answers that one fact settles, the first."""
        strength = self.lean[names].iloc[p].abs().round(6)
        strongest = strength[strength >= least].sort_values(ascending=False, kind="stable")
        marks: dict[str | bytes, str] = {}
        for name in strongest.index[: 3 * TRAITS]:
            contrast = self.contrast(name)
            marks.setdefault(
                contrast.marked_rows(p).tobytes() if contrast.has_levels else name, name
            )
        return list(marks.values())[:TRAITS]

    def _middling(self, p: int) -> list[str]:
        """Of the measurements that part the other segments, those where this one lies between."""
        names = self.telling(self.used)[:TRAITS]
        level = [name for name in names if abs(self.lean[name][p]) < MARKED]
        return [name for name in level if self.contrast(name).is_middling(p)][:2]

    def _traits(self, p: int, names: list[str]) -> list[Trait]:
        return [(name, self.contrast(name).sentence(p)) for name in names]

    def _extras(self, p: int) -> list[Trait]:
        smaller = min(self._size(p), len(self.segments) - self._size(p))
        beyond_luck = 2 / np.sqrt(smaller)  # about three standard errors of a lean
        return self._traits(p, self._marks(p, self.others, max(NOTICEABLE, beyond_luck))[:2])

    def _name(self, p: int, names: list[str]) -> str:
        parts = []
        for name in names:
            title, lean = self._without_unit(name), self.lean[name][p]
            if is_nominal(self.values[name].dtype):
                parts.append(f"{title}: {' or '.join(self.contrast(name).levels(p))}")
            elif abs(round(lean, 6)) < MARKED:
                parts.append(f"middling {title}")
            else:
                parts.append(f"{'high' if lean > 0 else 'low'} {title}")
        return re.sub(r"^(high|middling|low) ", lambda word: word[0].title(), ", ".join(parts))

    def _without_unit(self, name: str) -> str:
        """“Income” for “Income (k$)”, unless another column is called that too."""
        short = re.sub(r"(?<=\S) \([^()]*\)$", "", name)
        return short if sum(other.startswith(short) for other in self.used) == 1 else name

    def _named_apart(self, groups: list[Group]) -> list[Group]:
        """Namesakes also get their typical value in a column where they differ."""
        if self.report.given_names:
            return [replace(g, name=name) for g, name in zip(groups, self.report.given_names)]
        names = pd.Series([group.name for group in groups])
        for twins in names.groupby(names).groups.values():
            if len(twins) > 1 and self.used:
                column = np.ptp(self.lean.loc[twins, self.used].to_numpy(), axis=0).argmax()
                contrast = self.contrast(self.used[column])
                for p in twins:
                    name = f"{names[p]} ({self.used[column]}: {contrast.cell(p, 0).value})"
                    groups[p] = replace(groups[p], name=name)
        return groups

    def _typical(self, p: int) -> list[int]:
        """The sampled rows nearest to the segment's mean."""
        data, segments = self.report.data, self.report.analysis.segments
        members = np.flatnonzero(segments[data.sample] == p)
        if len(members) == 0:
            return data.rows[segments == p][:TYPICAL].tolist()
        places = data.encoder.points.exact[members]
        nearest = np.square(places - places.mean(axis=0)).sum(axis=1).argsort(kind="stable")
        return data.rows[data.sample[members[nearest[:TYPICAL]]]].tolist()
