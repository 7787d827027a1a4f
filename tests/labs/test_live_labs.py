import itertools
import json
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import calinski_harabasz_score, davies_bouldin_score

import clusterbook as cb
from clusterbook.labs import Scene
from clusterbook.labs.live.scene import HEIGHT, WIDTH
from tests.support import same_partition

NAMES = ["rivals", "live_linkage", "live_kmeans", "live_dbscan", "paint", "sandbox"]
X = np.random.default_rng(0).random((60, 2)) * (WIDTH, HEIGHT)
SPOTS = st.tuples(st.sampled_from([0, 0.001, 1, 2, 10]), st.sampled_from([0, 1, 7]))
WITH_NUMPY_ALONE = """
import json, sys
for name in ("scipy", "pandas", "matplotlib", "altair", "anywidget", "traitlets", "sklearn"):
    sys.modules[name] = None
from clusterbook.labs.live.scene import answer
print(json.dumps([answer(**question)["caption"] for question in json.load(sys.stdin)]))
"""


@cache
def opened(name):
    return getattr(cb.labs, f"{name}_lab")()


def each_choice(lab):
    choices = {c.name: c.values for c in lab.controls if c.kind == "choice"}
    return [dict(zip(choices, values)) for values in itertools.product(*choices.values())]


def test_k_means_ends_where_scikit_learn_does_and_so_does_its_slider():
    lab, start = opened("live_kmeans"), X[:4]
    lab.set(Scene.of(X, centers=start))
    peer = KMeans(4, init=start, n_init=1, tol=0).fit(X)
    curve = lab.frame.tables["curve"]["y"]
    assert np.array_equal(lab.labels, peer.labels_) and curve[-1] == pytest.approx(peer.inertia_)
    assert lab.frame.ends == {"step": len(curve) - 1} and np.diff(curve).max() <= 0


@pytest.mark.parametrize("rule", ["single", "complete", "average", "ward"])
def test_the_dendrogram_has_scipys_heights_and_its_cut_crosses_k_branches(rule):
    lab, peer = opened("live_linkage"), linkage(X, rule)
    lab.set(Scene.of(X), linkage=rule, k=4)
    tree, level = lab.frame.tables["tree"], lab.frame.tables["cut"]["y"]
    assert same_partition(lab.labels, fcluster(peer, 4, "maxclust"))
    assert np.allclose(tree["y"][tree["x"] != tree["x2"]], peer[:, 2])
    assert sorted(tree["label"][(tree["y"] < level) & (level < tree["y2"])]) == [0, 1, 2, 3]


def test_dbscans_core_points_are_those_under_the_line():
    lab, peer = opened("live_dbscan"), DBSCAN(1.1, min_samples=4).fit(X)
    lab.set(Scene.of(X), eps=1.1, min_samples=4)
    assert np.array_equal(lab.labels, peer.labels_)
    assert np.sum(lab.frame.tables["curve"]["y"] <= 1.1) == len(peer.core_sample_indices_)


def test_painted_scores_are_scikit_learns_and_dunns_pairs_are_marked():
    lab, paint = opened("paint"), np.where(X[:, 0] > 4, 3, 1)
    lab.set(Scene.of(X, paint))
    yours = [float(text.rstrip(" ✓")) for text in lab.frame.tables["scores"]["yours"]]
    peers = [calinski_harabasz_score(X, paint), davies_bouldin_score(X, paint)]
    assert yours[1:3] == pytest.approx(peers, abs=0.005)
    lab.set(Scene.of([(0, 0), (0, 3), (1, 0), (5, 0), (6, 0)], [0, 0, 0, 1, 1]))
    assert "thick dashed line, 4.00, over the thin one, 3.16" in lab.frame.caption


@pytest.mark.parametrize("name", NAMES)
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(SPOTS, st.integers(0, 2)), max_size=9), st.lists(SPOTS, max_size=4))
def test_few_points_and_duplicates_get_a_caption(name, dots, centers):
    lab = opened(name)
    for choice in each_choice(lab):
        lab.set(Scene.of([xy for xy, _ in dots], [paint for _, paint in dots], centers), **choice)
        assert lab.frame.caption and "nan" not in lab.frame.caption
        json.dumps(lab.shown, allow_nan=False)


def test_the_caption_says_what_is_missing():
    lab = opened("live_linkage")
    lab.set(Scene.of([(1, 1)] * 5), k=2)
    assert "at least 2, and the pad has 1. Points in the same place" in lab.frame.caption
    assert lab.labels is None


def test_every_scene_lies_on_the_pad_and_is_answered_with_numpy_alone():
    questions, captions = [], []
    for lab in map(opened, NAMES):
        function = f"{lab._function.__module__}.{lab._function.__name__}"
        for scene, choice in itertools.product(lab.scenes.values(), each_choice(lab)):
            assert np.all((scene.points >= 0) & (scene.points <= (WIDTH, HEIGHT)))
            lab.set(scene, **choice)
            captions.append(lab.frame.caption)
            question = {"function": function, "scene": scene.as_json(), "settings": lab.settings}
            questions.append(question)
    command = [sys.executable, "-c", WITH_NUMPY_ALONE]
    printed = subprocess.check_output(command, input=json.dumps(questions), text=True)
    assert json.loads(printed) == captions


@pytest.mark.parametrize("name", NAMES)
def test_a_live_lab_starts_from_the_readers_table(name):
    lab = getattr(cb.labs, f"{name}_lab")(cb.datasets.iris()[0])
    assert lab.points.shape == (150, 2) and len(lab.labels) == 150


def test_bad_input_is_refused_by_name():
    with pytest.raises(ValueError, match="points must be rows of two"):
        Scene.of(np.ones((5, 4)))
    with pytest.raises(ValueError, match="up to 5 clusters and no noise"):
        cb.labs.paint_lab(X, np.arange(60) % 6)
