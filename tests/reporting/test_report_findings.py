import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import clusterbook as cb
from clusterbook import datasets
from clusterbook.reporting import api
from tests.benchmarks.report_quality.structureless import STRUCTURELESS
from tests.benchmarks.report_quality.tables import gaussians, spirals
from tests.support import same_partition

X, GROUPS = datasets.blobs(90, spread=0.5)


@pytest.mark.parametrize(
    "data, least",
    [
        (datasets.wine(), 0.85),
        (datasets.iris(), 0.55),
        (datasets.penguins(), 0.9),
        (datasets.rings(240), 1),
        (spirals(np.random.default_rng(0), 3, 80, 0.05), 1),
        (gaussians(np.random.default_rng(0), 7, 30, 9, d=3), 1),
        (gaussians(np.random.default_rng(0), 25, 12, 9), 0.98),
    ],
)
def test_finds_known_groups(data, least):
    found = cb.report(data[0], reference=data[1])
    assert found.verdict == "clusters" and adjusted_rand_score(data[1], found.labels) >= least


@pytest.mark.parametrize("kind", STRUCTURELESS)
def test_finds_nothing_in_one_hill(kind):
    found = cb.report(STRUCTURELESS[kind](np.random.default_rng(1), 100, 3))
    assert (found.verdict, found.n_clusters, found.labels) == ("no clusters", 1, [0] * 100)
    assert found.evidence == "none" and set(found.segments) == set(range(found.n_segments)) > {0}


@pytest.mark.parametrize("apart, evidence", [(0, "none"), (3.2, "overlapping"), (8, "separated")])
def test_the_three_grades(apart, evidence):
    centers = apart * np.array([(0, 0), (1, 0), (0.5, 0.87)])
    assert cb.report(datasets.blobs(450, centers=centers, spread=1)[0]).evidence == evidence


def test_seed_and_row_order_change_no_segment():
    table = datasets.iris()[0]
    shuffled = table.sample(frac=1, random_state=0)
    again = pd.Series(cb.report(shuffled, random_state=5).segments, shuffled.index).sort_index()
    assert same_partition(again, cb.report(table).segments)


@pytest.mark.parametrize("k", [2, 5, 40])
def test_k_is_obeyed_whatever_the_evidence(k):
    for points in (X, datasets.uniform(90)[0]):
        assert set(cb.report(points, k=k).segments) == set(range(k))


def test_predict_repeats_the_segments_and_places_new_rows():
    found = cb.report(pd.DataFrame(X, columns=["a", "b"]), missing=-200)
    new, groups = datasets.blobs(30, spread=0.5, random_state=1)
    table = pd.DataFrame({"B": new[:, 1], "other": "x", "a": new[:, 0]})
    table.loc[0, "a"] = -200
    assert found.predict(table) == [None, *groups[1:]]
    assert found.predict(pd.DataFrame(X, columns=["a", "b"])) == found.segments
    with pytest.raises(ValueError, match="no column 'b'"):
        found.predict(table[["a"]])


def test_copies_are_no_evidence():
    found = cb.report(np.repeat(datasets.uniform(40)[0], 15, axis=0))
    assert found.verdict == "no clusters" and "(560)" in found.notes[-1]


def test_units_and_the_reference_change_nothing():
    plain = cb.report(X).labels
    assert cb.report(X * (1e-9, 1e3) + (0, 1.7e9), reference=GROUPS[::-1] % 2).labels == plain


def test_rows_with_gaps_keep_their_places():
    table = pd.DataFrame(np.c_[X, X @ (1, 2)], index=range(500, 410, -1))
    table.iloc[4, 0], table.iloc[40, :2] = np.nan, np.nan
    found = cb.report(table)
    assert found.labels == [None if i == 40 else group for i, group in enumerate(GROUPS)]
    assert found.profiles().iloc[0, 0] == table.iloc[:30, 0].median()


def test_a_sample_is_admitted_and_every_row_labeled(monkeypatch):
    monkeypatch.setattr(api, "SAMPLE", 100)
    points, groups = datasets.blobs(2000, spread=0.5)
    found = cb.report(points)
    assert found.labels == groups.tolist() and "sample of 100 of the 2,000" in found.notes[-1]


def test_given_labels_are_judged_and_returned():
    names = np.array(["x", "y", "z"], dtype=object)[GROUPS]
    names[0], names[1], names[2] = "y", None, "noise"
    found = cb.report(X, labels=names)
    assert found.labels == [1, None, -1, *GROUPS[3:]] and "are separated" in repr(found)
    split = np.where((GROUPS == 0) & (X[:, 0] > 0), 3, GROUPS)
    assert "no gap: group 0 into group 3." in " ".join(repr(cb.report(X, labels=split)).split())
    mingled = cb.report(X, labels=np.arange(90) % 3)
    assert mingled.verdict == "no clusters" and mingled.segments == [0, 1, 2] * 30
    assert len(mingled.profiles()) == 3 and mingled.to_html().count('class="group"') == 3


def test_letter_case_does_not_split_a_group():
    names = np.array(["Oak", "Elm", "Ash"], dtype=object)[GROUPS]
    names[::4], names[5] = [name.upper() for name in names[::4]], None
    table = pd.DataFrame(X).assign(tree=names)
    found = cb.report(table, reference="tree")
    assert found.agreement == 1 and "Oak/OAK" in found.notes[-1]
    judged = cb.report(table, labels="tree")
    assert judged.given_names == ["Ash", "Elm", "Oak"] and judged.labels[5] is None
    assert len(cb.report(X, labels=names).given_names) == 6


def test_letter_case_counts_in_short_codes():
    found = cb.report(pd.DataFrame(X).assign(g=np.array(["AA", "Aa", "aa"])[GROUPS]), reference="g")
    assert found.agreement == 1 and "kept apart" in found.notes[-1]


def test_a_close_call_is_stated():
    assert "close call" in " ".join(cb.report(datasets.penguins()[0]).cautions)
    assert cb.report(X).cautions == []


def test_labels_made_from_a_column_do_not_displace_it():
    table = pd.DataFrame(X, columns=["a", "b"]).assign(kind=GROUPS)
    found = cb.report(table, labels=table["a"] > 4, reference=table["kind"])
    assert (found.columns_used, found.columns_ignored) == (["a", "b"], ["kind"])


def test_documents():
    rng = np.random.default_rng(0)
    topics = [["tea", "cup", "leaf", "pot", "brew"], ["goal", "ball", "team", "kick", "match"]]
    texts = [" ".join(["the", *rng.choice(topics[i % 2], 7)]) for i in range(60)] + ["", "?"]
    found = cb.report(pd.DataFrame({"note": texts}), text="note")
    assert found.labels == [0, 1] * 30 + [None, None] and "kick" in found.to_html()
    assert found.predict(pd.DataFrame({"note": ["a cup of tea", "goal!", "zebra"]})) == [0, 1, None]


@pytest.mark.parametrize("ending", ["&lt;#&gt;", "unsubscribe", "sent from my phone"])
def test_one_token_makes_no_topic(ending):
    rng, words = np.random.default_rng(0), [f"w{i}" for i in range(300)]
    texts = [" ".join([*rng.choice(words, 10), ending * (i < 15)]) for i in range(300)]
    found = cb.report(pd.DataFrame({"note": texts}), text="note")
    marked = np.array(found.segments) == found.segments[0]
    assert found.evidence == "none" and adjusted_rand_score(np.arange(300) < 15, marked) < 0.3


def test_ratings_simulated_from_the_reports_own_seed_have_no_clusters():
    ratings = np.random.default_rng(0).uniform(0, 5, (2, 300)).round().T
    assert cb.report(ratings, random_state=0).verdict == "no clusters"


@pytest.mark.parametrize(
    "table, options",
    [
        (X[:10], {}),
        (X[:12], {"k": 12}),
        ({"a": [0.0] * 39 + [5.5], "b": [1.0] * 38 + [2.5, 7]}, {}),
        ({"a": list("abc") * 10}, {}),
    ],
)
def test_a_barely_usable_table_still_gets_a_page(table, options):
    found = cb.report(table, **options)
    assert found.to_html().count('class="group"') == found.n_segments >= 2


def test_five_rounded_groups_of_shoppers():
    centers = [(25, 20), (25, 80), (55, 50), (87, 18), (87, 82)]
    points, groups = datasets.blobs(200, centers=centers, spread=7)
    found = cb.report(points.round())
    assert found.n_clusters == 5 and adjusted_rand_score(groups, found.labels) > 0.9
