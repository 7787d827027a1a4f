"""The lab for chapter 28: what each of the report's judges proposes, and which vote wins."""

from typing import Any

import numpy as np

from clusterbook import datasets
from clusterbook.core.types import Data, Floats
from clusterbook.geometry.projection import plane_view
from clusterbook.geometry.scaling import standardize
from clusterbook.labs.charts import plane, require_drawable
from clusterbook.labs.frames import Choice, Control, Frame
from clusterbook.labs.lab import Lab
from clusterbook.labs.tables import at, counted
from clusterbook.plots.palette import colors
from clusterbook.reporting.judging.candidates import Candidates
from clusterbook.reporting.judging.choice import Search
from clusterbook.reporting.tables.points import Points

PANELS = {"proposed": "Proposed", "left": "Only the gaps", "chosen": "The winner"}


def candidates_lab(X: Data = None) -> Lab:
    """The report's judges on 60 to 2,000 standardized points, and the vote that wins."""
    sets = _examples() if X is None else {"your data": standardize(X)}
    require_drawable(min(map(len, sets.values())), low=60)
    searches = {name: Search(Candidates(Points.of(points))) for name, points in sets.items()}
    views = {name: plane_view(points)[0] for name, points in sets.items()}
    space = plane(np.vstack(list(sets.values())))[1]
    judges = [vote.judge for vote in next(iter(searches.values())).choices]

    def frame(candidate: str, data: str = "your data") -> Frame:
        search, place = searches[data], judges.index(candidate)
        shown = search.choices[place].labels, search.gaps[place].labels, search.winner.labels
        tables: dict[str, Any] = {
            name: at(views[data], color=colors(labels), label=labels)
            for name, labels in zip(PANELS, shown)
        }
        return Frame(_caption(search, place), **tables)

    controls: list[Control] = [Choice("data", "Data", list(sets))] if X is None else []
    controls.append(Choice("candidate", "Judge", judges))
    panels = [space.panel(title, space.dots(name, size=16)) for name, title in PANELS.items()]
    return Lab("Compare the candidates", controls, panels, frame)


def _caption(search: Search, place: int) -> str:
    vote, left, winner = search.choices[place], search.gaps[place], search.winner
    support = {each.judge: share for each, share in zip(search.votes, search.support)}
    verdict = f"The winner has {winner.k} clusters"
    # A winner that was merged after the vote has no support of its own.
    verdict += f" and a support of {support[winner.judge]:.2f}." if winner.judge in support else "."
    if vote.k == 1:
        return f"This judge proposes no clusters. {verdict}"
    return (
        f"This judge proposes {vote.k} clusters, with a support of {support[vote.judge]:.2f}. "
        f"Merging where there is no gap leaves {counted(left.k, 'cluster')}. {verdict}"
    )


def _examples() -> dict[str, Floats]:
    sets = {
        "crescents": datasets.moons(300),
        "touching clouds": datasets.blobs(300, spread=1.25),
        "stripes": datasets.stripes(300),
        "even scatter": datasets.uniform(300),
    }
    return {name: standardize(points) for name, (points, _) in sets.items()}
