"""The live labs of chapters 4, 6, 8 and 12, in which the reader draws the data.

Each starts from the book's points or from up to 2,000 of your own, scaled to fit the pad.
"""

import altair as alt
import numpy as np

from clusterbook import datasets
from clusterbook.cluster.kmeans import kmeans
from clusterbook.cluster.linkage import LINKAGES
from clusterbook.core.checks import as_count
from clusterbook.core.labels import NOISE, as_partition
from clusterbook.core.types import Data, Floats
from clusterbook.labs.charts import FROM_ZERO, INK, Graph, literal
from clusterbook.labs.frames import Choice, Slider
from clusterbook.labs.live import dbscan, indices, linkage
from clusterbook.labs.live import kmeans as lloyd
from clusterbook.labs.live.scene import Scene
from clusterbook.labs.live_widget import LiveLab
from clusterbook.labs.pad import choices, colored, companion, fitted, inked, pad, pad_axes
from clusterbook.labs.widget import Listing
from clusterbook.plots.palette import PALETTE

RADII = np.arange(2, 31) / 20  # the values of Eps, in the pad's units
VILLAGES = [(1.8, 3.5), (7.6, 5.4), (7.9, 1.6)]
STEADY = {"minExtent": 34, "maxExtent": 34}  # so that the panel keeps its size as labels change
WHOLE = {"tickMinStep": 1, "format": "d"}


def live_linkage_lab(X: Data = None) -> LiveLab:
    """Move, add and erase points, and watch a linkage's dendrogram and its cut follow."""
    chain = np.column_stack([np.cumsum(np.linspace(0.8, 1.3, 8)) + 0.2, np.full(8, 3.5)])
    scenes = {
        "three villages": Scene.of(_villages(45)),
        "three points": Scene.of([(3, 1.5), (6, 1.5), (8, 6)]),
        "a row of eight": Scene.of(chain),
        "crescents": Scene.of(fitted(datasets.moons(100)[0])),
    }
    space, bare = pad_axes(), {"labels": False, "ticks": False}
    graph = Graph("points", (0, 1), "merge height", FROM_ZERO, 230, space.height, bare, STEADY)
    panels = [
        pad(space, "Your points", colored(space.dots("points", size=45))),
        companion(
            graph,
            "Dendrogram",
            colored(graph.links("tree", strokeWidth=1.4, clip=False)),
            inked(graph.links("cut", strokeDash=[5, 3])),
        ),
    ]
    controls = [
        Choice("linkage", "Linkage", LINKAGES, start="average"),
        Slider("k", "Clusters", range(2, 9)),
    ]
    starts = choices(_own(X), scenes)
    tools = ("Move", "Add", "Erase")
    return LiveLab("Bend the dendrogram", controls, panels, linkage.frame, starts, tools)


def live_kmeans_lab(X: Data = None, *, k: int = 3) -> LiveLab:
    """Place k-means' starting centers, edit the points, and step through the run."""
    as_count(k, "k", high=len(PALETTE))
    sizes = [(110, (3.6, 3.5), 1.1), (10, (7.3, 4.3), 0.2), (10, (7.3, 2.7), 0.2)]
    town = np.vstack([datasets.blobs(n, centers=[c], spread=s)[0] for n, c, s in sizes])
    scenes = {
        "three villages": Scene.of(_villages(90), centers=[(1, 6), (2, 0.8), (4.6, 3.2)]),
        "a town and two hamlets": Scene.of(town),
        "crescents": Scene.of(fitted(datasets.moons(120)[0]), centers=[(3.5, 5.5), (6.5, 1.5)]),
    }
    own = _own(X)
    if own is not None:
        own = own._replace(centers=np.random.default_rng(0).permutation(own.points)[:k])
    space = pad_axes()
    graph = Graph("half-step", FROM_ZERO, "SSE", FROM_ZERO, 200, space.height, WHOLE, STEADY)
    diamond = {"shape": "diamond", "size": 190}
    panels = [
        pad(
            space,
            "Centers. Hollow: at the start. Filled: now.",
            colored(space.dots("points", size=28)),
            inked(space.links("trails")),
            colored(space.dots("means", stroke=INK, strokeWidth=1.3, **diamond)),
            colored(space.dots("starts", filled=False, strokeWidth=2.5, **diamond)),
        ),
        companion(
            graph,
            "The SSE never rises",
            inked(graph.dots("whole", opacity=0)),  # holds the axis open for the steps to come
            colored(graph.line("curve")),
            colored(graph.dots("curve", size=24)),
        ),
    ]
    last = 2 * lloyd.MAX_ITER
    steps = Slider("step", "Half-step", range(last + 1), start=last)
    tools = ("Center", "Move", "Add", "Erase")
    return LiveLab("Place the centers", [steps], panels, lloyd.frame, choices(own, scenes), tools)


def live_dbscan_lab(X: Data = None) -> LiveLab:
    """Draw points, and watch DBSCAN's clusters and the k-distance graph follow."""
    islands = datasets.blobs(80, centers=[(2.3, 3.5), (7.7, 3.5)], spread=0.55)[0]
    scenes = {
        "two islands": Scene.of(islands),
        "crescents and specks": Scene.of(fitted(datasets.with_noise(datasets.moons(180), 20)[0])),
        "tight and loose": Scene.of(fitted(datasets.uneven(150)[0])),
    }
    space = pad_axes()
    graph = Graph(
        "points, by rank", FROM_ZERO, "k-distance", FROM_ZERO, 200, space.height, WHOLE, STEADY
    )
    dots = colored(space.dots("points", filled=False, size=30, strokeWidth=1.3))
    dots = dots.transform_calculate(fill="datum.hollow ? 'transparent' : datum.color")
    reach = inked(space.disks("cursor", "reach", opacity=0.12))
    panels = [
        pad(
            space,
            "Filled: core. Hollow: border. Gray: noise.",
            reach,
            dots.encode(literal(alt.Fill, "fill")),
        ),
        companion(
            graph,
            "Core points are under the line",
            colored(graph.dots("curve", size=14)),
            inked(graph.links("level", strokeDash=[5, 3])),
        ),
    ]
    controls = [
        Slider("eps", "Eps", RADII, start=0.8),
        Slider("min_samples", "MinPts", range(2, 16), start=5),
    ]
    return LiveLab("Build a bridge", controls, panels, dbscan.frame, choices(_own(X), scenes))


def paint_lab(X: Data = None, labels: Data = None) -> LiveLab:
    """Paint a clustering, and compare its internal indices with those of k-means.

    Your own X starts with your `labels`, of up to five clusters, or else with k-means' two.
    """
    moons, stripes = datasets.moons(120), datasets.stripes(120)
    villages = _villages(90)
    scenes = {
        "three villages": Scene.of(villages, np.digitize(villages[:, 1], [2.9, 4.1])),
        "crescents": Scene.of(fitted(moons[0]), moons[1]),
        "stripes": Scene.of(fitted(stripes[0]), stripes[1]),
    }
    own, n_colors = _own(X), 5
    if own is not None:
        given = kmeans(own.points, 2, random_state=0).labels if labels is None else labels
        groups = as_partition(given, n=len(own.points))
        if groups.k > n_colors or groups.noise_code is not None:
            raise ValueError(
                f"This lab paints up to {n_colors} clusters and no noise. Pass only the rows of "
                f"{n_colors} clusters or fewer, and none labeled {NOISE}."
            )
        own = own._replace(paint=groups.codes)
    space, small = pad_axes(), pad_axes(170, bare=True)
    panels = [
        pad(
            space,
            "Your clustering",
            inked(space.links("diameter")),
            colored(space.dots("points", size=36), "paint"),
            inked(space.links("gap", strokeWidth=2.5, strokeDash=[5, 3])),
        ),
        small.panel("k-means", colored(small.dots("points", size=12))),
        Listing("scores"),
    ]
    starts, tools = choices(own, scenes), ("Paint", "Move", "Add", "Erase")
    return LiveLab("Paint a clustering", [], panels, indices.frame, starts, tools, n_colors)


def _own(X: Data) -> Scene | None:
    return None if X is None else Scene.of(fitted(X))


def _villages(n: int) -> Floats:
    return datasets.blobs(n, centers=VILLAGES, spread=0.55)[0]
