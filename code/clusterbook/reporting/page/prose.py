"""The report's sentences: the finding, a summary for the terminal, and a paragraph of method."""

from importlib.metadata import version
from textwrap import fill

import numpy as np

from clusterbook.core.labels import NOISE
from clusterbook.reporting.findings import Findings
from clusterbook.reporting.judging.constants import DEPTH, MARGIN, RERUNS
from clusterbook.reporting.page.cautions import STEADY, cautions, missing_codes, overlaps
from clusterbook.reporting.page.portraits import Portraits
from clusterbook.reporting.words import listed, percent, plural

MOST_LISTED = 12


def notes(report: Findings) -> list[str]:
    """Everything that was done to the data."""
    table, columns = report.table, report.selection.columns
    used = [columns[name] for name in report.columns_used if name in columns]
    on_cells = [note for column in used for note in column.notes]
    if codes := report.reading.missing:
        on_cells.append(f"As asked, these values counted as missing: {listed(codes)}.")
    return table.guesses + table.notes + missing_codes(report) + on_cells + report.data.notes


def tags(report: Findings) -> list[str]:
    """How a sentence refers to each segment."""
    return report.given_names or [str(p) for p in range(report.n_segments)]


def headline(report: Findings) -> str:
    k, valleys = report.n_segments, report.analysis.verdict.valleys
    if _misses(report):
        return "No clusters: your groups do not follow the data"
    if _nearly(report):
        return f"No clear clusters: {k} groups that may be chance"
    if report.evidence == "none":
        own = "your groups are slices" if report.given_names else f"{k} slices"
        return f"No clusters: {own} of one cloud"
    partly = len(valleys.touching) < len(valleys.depths)
    state = "partly separated" if partly else "overlapping"
    state = "separated" if report.evidence == "separated" else state
    return f"Your {k} clusters are {state}" if report.given_names else f"{k} {state} clusters"


def finding(report: Findings) -> list[str]:
    """What the evidence means for someone who will use the groups."""
    verdict = report.analysis.verdict
    found = [_meaning(report)]
    if verdict.given:
        own = f"{verdict.search.winner.k} clusters" if verdict.chance.passed else "no clusters"
        found.append(f"Left to itself, the search finds {own}.")
    else:
        lowest = min(overlaps(report).values())
        found.append(
            f"{'The groups are steady' if lowest >= STEADY else 'Some borders are loose'}: when "
            "a fifth of the rows is left out and the work is done again, the least stable group "
            f"comes back with an overlap of {percent(lowest)}."
        )
    if verdict.asked and not verdict.given:
        k = verdict.search.winner.k
        found.append(f"You asked for {verdict.asked} groups; left to itself, the search makes {k}.")
    if noise := int(np.sum(report.analysis.segments == NOISE)):
        found.append(f"Noise, in no group: {plural(noise, 'row')}.")
    if report.agreement is not None:
        found.append(
            "Against the reference, which played no part in the choice, the adjusted Rand index "
            f"is {report.agreement:z.2f} (1 is a perfect match, and chance gives 0)."
        )
    return found


def _misses(report: Findings) -> bool:
    """Whether the table has clusters, but the user's groups are not they."""
    return report.evidence == "none" and report.analysis.verdict.chance.passed


def _nearly(report: Findings) -> bool:
    """Whether the search's own groups failed the chance test, but by too little to be sure."""
    verdict = report.analysis.verdict
    return report.evidence == "none" and not (verdict.given or verdict.chance.settled)


def _meaning(report: Findings) -> str:
    valleys, names = report.analysis.verdict.valleys, tags(report)
    if _misses(report):
        return "Your groups mingle. They may be a useful division, but they are not a discovery."
    few = f" With only {len(report.data.rows)} rows, only plain clusters could have shown."
    few *= len(report.data.rows) < 100
    if _nearly(report):
        return (
            "The rows hint at natural groups, but tables with none sometimes hint as strongly. "
            "Use the groups below as a working division, and try them on new rows." + few
        )
    if report.evidence == "none":
        return (
            "The rows differ by degrees, and show no clear sign of natural groups."
            " The groups below are a convenient way to divide them, like clothing sizes, and "
            "the borders could as well lie elsewhere." + few
        )
    if report.evidence == "separated":
        return "The rows fall into natural groups, with a gap between each and its neighbors."
    text = "The rows are more than one cloud, but "
    if len(valleys.touching) == len(valleys.depths):
        text += "the groups shade into each other, so a row near a border could go either way."
    elif len(valleys.touching) <= 3:
        pairs = listed(f"group {names[p]} into group {names[q]}" for p, q in valleys.touching)
        text += f"some groups run into each other with no gap: {pairs}."
    else:
        apart = listed(f"group {names[p]}" for p in np.flatnonzero(valleys.weakest >= DEPTH))
        text += "several groups shade into each other."
        text += f" There is a clear gap around {apart}." * bool(apart)
    if report.data.encoder.points.mostly_categories and valleys.weakest.max() < DEPTH:
        text += " They may also be the ends of one scale, along which the answers go together."
    return text


def summary(report: Findings, portraits: Portraits) -> str:
    aside = [f"{name} ({reason})" for name, reason in report.ignored_because.items()]
    lines = [f"{headline(report)}.", *finding(report)]
    for p, group in enumerate(portraits.groups[:MOST_LISTED]):
        lines.append(f"  {p}. {group.name} ({plural(group.size, 'row')})")
    lines += [f"  ... and {portraits.k - MOST_LISTED} more"] * (portraits.k > MOST_LISTED)
    lines += [f"Caution: {caution}" for caution in cautions(report, portraits)]
    lines += [f"Used: {listed(report.columns_used)}."]
    lines += [f"Set aside: {listed(aside)}."] * bool(aside)
    return "\n".join(fill(line, 88, subsequent_indent="  ") for line in lines)


def look_alikes(report: Findings) -> str:
    """What the tables in the chance test have in common with the user's."""
    if report.data.vectors is not None:
        return "the same words, dealt out among the texts at random"
    if report.data.encoder.points.mostly_categories:
        return "the same share of each answer, but no tie between a category and any other column"
    return "the same correlations and skew, but a single peak"


def methods(report: Findings) -> str:
    verdict, chance = report.analysis.verdict, report.analysis.verdict.chance
    seed = "" if report.seed is None else f" (seed {report.seed})"
    mixtures = "latent classes" if report.data.encoder.points.shares else "Gaussian mixtures"
    parts = [
        f"We analyzed {len(report.data.rows):,} of {report.n_rows:,} rows on "
        f"{listed(report.columns_used, 30)} with clusterbook {version('clusterbook')}{seed}.",
        *missing_codes(report),
        *report.data.notes,
        f"We compared {len(verdict.search.choices)} clusterings, from k-means (by silhouette), "
        f"{mixtures} (by BIC and ICL), spectral clustering (by eigengap), HDBSCAN and single "
        "linkage (by its largest jump), each as chosen and after merging neighbors with no "
        "density valley between them.",
        f"We report {report.n_segments} segments: {report.analysis.origin}.",
        f"We repeated the search on {len(chance.by_chance)} simulated tables of {chance.n:,} rows "
        f"with {look_alikes(report)}. "
        "The valleys, or else the second best of four scores, led by "
        f"{chance.lead:z.1f} standard deviations, where {MARGIN} are required for clusters.",
        f"Over {RERUNS} new searches on 80% of the rows, the mean adjusted Rand index with the "
        f"segments was {verdict.reruns[0].score:z.2f}.",
    ]
    return " ".join(parts)
