"""The internal indices of a clustering that the reader paints, beside k-means' (chapter 12)."""

import numpy as np

from clusterbook.core.types import Data, Floats, Ints
from clusterbook.labs.frames import Frame
from clusterbook.labs.live.methods import METHODS, named, scores, written
from clusterbook.labs.live.scene import Scene
from clusterbook.labs.tables import segments
from clusterbook.routes import distance_matrix
from clusterbook.validity.registry import INDICES

SHOWN = ["sse", "calinski_harabasz", "davies_bouldin", "dunn", "silhouette"]


def frame(scene: Scene) -> Frame:
    X, k = scene.points, len(np.unique(scene.paint))
    if lack := scene.lack(max(k + 1, 3), "scoring these clusters"):
        return Frame(lack)
    if k < 2:
        return Frame("Paint some points in a second color: these indices compare clusters.")
    rival = METHODS["k-means"].labels(X, k)
    yours, its = scores(X, scene.paint, SHOWN), scores(X, rival, SHOWN)
    leads = [_lead(*row) for row in zip(SHOWN, yours, its)]
    ahead = [INDICES[name].title for name, lead in zip(SHOWN, leads) if lead > 0]
    caption = f"No index prefers your {k} clusters to those of k-means."
    if ahead:
        caption = f"Your {k} clusters beat those of k-means on: {', '.join(ahead)}."
    if not any(leads):
        caption = f"Your {k} clusters score the same as those of k-means."
    pairs, (gap, width) = _dunn_pairs(X, scene.paint)
    return Frame(
        f"{caption} Dunn is the thick dashed line, {gap:.2f}, over the thin one, {width:.2f}.",
        points={"label": rival},
        gap=segments(*pairs[0]),
        diameter=segments(*pairs[1]),
        scores={
            "index": [named(name) for name in SHOWN],
            "yours": [written(value) + " ✓" * (lead > 0) for value, lead in zip(yours, leads)],
            "k-means": [written(value) + " ✓" * (lead < 0) for value, lead in zip(its, leads)],
        },
    )


def _lead(name: str, yours: float, its: float) -> int:
    """1 if the index prefers the reader's clustering, -1 if it prefers the other, or else 0."""
    if np.isnan([yours, its]).any() or np.isclose(yours, its):
        return 0
    return 1 if (yours > its) == INDICES[name].higher_is_better else -1


def _dunn_pairs(X: Floats, labels: Ints) -> tuple[Floats, Data]:
    """The closest pair in different clusters, the farthest pair in one, and their distances."""
    D, together = distance_matrix(X, metric="euclidean"), labels[:, None] == labels
    closest = np.where(together, np.inf, D).argmin()
    farthest = np.where(together, D, -1).argmax()
    i, j = np.divmod([closest, farthest], len(X))
    return np.stack([X[i], X[j]], axis=1), D[i, j]
