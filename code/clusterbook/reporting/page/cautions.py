"""What a reader should know before relying on the segments."""

from collections import defaultdict

import numpy as np

from clusterbook.reporting.findings import Findings
from clusterbook.reporting.judging.constants import ALIKE
from clusterbook.reporting.page.portraits import MARKED, Portraits
from clusterbook.reporting.tables.encoding import MAX_DIMENSIONS
from clusterbook.reporting.tables.rounding import FEW_LEVELS, spikes
from clusterbook.reporting.words import listed, percent, plural
from clusterbook.validity.pairs import adjusted_rand

STEADY = 0.75  # a segment's mean overlap with its best match in the reruns
SUSPECTS = 10  # columns that are tried as the sole cause of a split


def cautions(report: Findings, portraits: Portraits) -> list[str]:
    found = _close_calls(report) + _one_column(report, portraits) + _one_value(report)
    found += missing_codes(report) + report.table.guesses
    if unused := report.n_rows - len(report.data.rows):
        found.append(f"Of the {report.n_rows:,} rows, {unused:,} could not be placed in a group.")
    return found


def overlaps(report: Findings) -> dict[int, float]:
    """How well each segment came back in the reruns, if it had rows in them."""
    stability = report.analysis.verdict.reruns[0]
    pairs = zip(stability.clusters.tolist(), stability.per_cluster.tolist())
    return {p: overlap for p, overlap in pairs if not np.isnan(overlap)}


def missing_codes(report: Findings) -> list[str]:
    columns = defaultdict(list)
    for name, column in report.selection.columns.items():
        for code in column.codes:
            columns[code].append(name)
    return [
        f"The value {code:.12g} looks like a code for “missing”, and was treated as missing in "
        f"{listed(names, 4)}."
        for code, names in columns.items()
    ]


def _close_calls(report: Findings) -> list[str]:
    verdict, found = report.analysis.verdict, []
    if not verdict.chance.settled and not (verdict.given and report.evidence == "none"):
        way = "only just stronger" if verdict.chance.passed else "not quite stronger"
        found.append(
            f"Whether there are clusters at all is a close call: the pattern is {way} than chance."
        )
    if verdict.asked is None:
        others = sorted({*verdict.reruns[1], verdict.search.favorite.k} - {report.n_segments})
        if others:
            found.append(
                "The number of groups is a close call: other methods, or other samples of the "
                f"rows, give {listed(others).replace(' and ', ' or ')}. Let your purpose decide."
            )
    shaky = [p for p, overlap in overlaps(report).items() if overlap < STEADY]
    if shaky and not verdict.given:
        which = "Every group" if len(shaky) == report.n_segments else f"Group {listed(shaky)}"
        if 1 < len(shaky) < report.n_segments:
            which = f"Each of groups {listed(shaky)}"
        found.append(f"{which} changes noticeably when a fifth of the rows is left out.")
    return found


def _one_column(report: Findings, portraits: Portraits) -> list[str]:
    if len(portraits.used) < 2:
        return []
    suspects = portraits.telling(portraits.used)[:SUSPECTS]
    deciders = [name for name in suspects if _decides(portraits, name)]
    answers = [name for name in deciders if portraits.contrast(name).has_levels]
    if len(answers) > 1:
        return [
            f"Each of {listed(answers)} makes this split by itself. If they only record one "
            "fact several times, that fact is all that the groups show; ask for more groups to "
            "see beyond it."
        ]
    if len(deciders) != 1:
        return []
    rest = portraits.lean[portraits.used].drop(columns=deciders).abs().to_numpy().max()
    if rest >= 2 * MARKED and not portraits.contrast(deciders[0]).has_levels:
        return []  # the groups differ in other measurements too
    return [
        f"One column, {deciders[0]}, makes this split by itself. If that column is not what you "
        "want to group by, exclude it and run the report again."
    ]


def _decides(portraits: Portraits, name: str) -> bool:
    """Whether the levels of the column, or cuts along it, give the same segments."""
    known = portraits.values[name].notna().to_numpy()
    column, segments = portraits.values[name][known], portraits.segments[known]
    if portraits.contrast(name).has_levels:
        guess = portraits.contrast(name).counts.argmax(axis=0)[column.cat.codes]
    else:
        order = column.groupby(segments).median().sort_values().index
        ends = np.cumsum(np.bincount(segments)[order])
        guess = np.searchsorted(np.sort(column)[ends - 1], column)
    return adjusted_rand(segments, guess) >= ALIKE


def _one_value(report: Findings) -> list[str]:
    numbers, found = report.data.values.select_dtypes(float), []
    for name in numbers.columns if numbers.shape[1] <= MAX_DIMENSIONS else []:
        levels, counts = np.unique(numbers[name].dropna(), return_counts=True)
        if len(levels) > FEW_LEVELS and spikes(counts).any():
            j = (counts * spikes(counts)).argmax()
            found.append(
                f"{name} is exactly {levels[j]:.12g} in {percent(counts[j] / counts.sum())}"
            )
    if not found:
        return []
    return [
        f"{listed(found, 4)} of the rows. One value of one column makes a split by itself, so "
        f"{'that' if len(found) == 1 else plural(len(found), 'such split')} did not count as "
        "evidence of clusters."
    ]
