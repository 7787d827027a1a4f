import numpy as np
import pandas as pd
import pytest

import clusterbook as cb


@pytest.fixture(scope="module")
def customers():
    rng, wired = np.random.default_rng(0), np.repeat([True, False], [120, 60])
    table = pd.DataFrame({"line": np.where(wired, rng.choice(["fiber", "cable"], 180), "none")})
    for extra in ("backup", "support"):
        table[extra] = np.where(wired, rng.choice(["basic", "plus"], 180), "not wired")
    table["bill"] = rng.normal(30 + 15 * wired, 8)
    return cb.report(table, k=2)


def test_a_group_may_be_named_for_two_levels_but_not_twice_for_one_fact(customers):
    wired, unwired = customers.segment_names
    assert wired in {f"line: {both}, high bill" for both in ("fiber or cable", "cable or fiber")}
    assert unwired == "line: none, low bill"


def test_one_fact_in_several_columns_is_announced(customers):
    assert any("Each of line, backup and support makes" in c for c in customers.cautions)


def test_a_group_is_compared_with_the_other_rows():
    table = pd.DataFrame(
        {"age": np.r_[25:35.5:0.5, 72.5:78:0.5], "fee": np.r_[1:11.5:0.5, 20:25.5:0.5]}
    )
    table = table.sample(frac=1, random_state=0)
    assert "typically 30, against 75 elsewhere" in cb.report(table, k=2).to_html()


@pytest.mark.parametrize(
    "columns, middle",
    [
        (["Income (k$)", "Score"], "Middling Income, middling Score"),
        (["Mass (kg)", "Mass (dry)"], "Middling Mass (kg), middling Mass (dry)"),
    ],
)
def test_the_middle_group_has_a_name_and_units_stay_only_where_needed(columns, middle):
    X = np.repeat([0, 10, 20], 40)[:, None] + np.random.default_rng(0).normal(size=(120, 2))
    assert cb.report(pd.DataFrame(X, columns=columns)).segment_names[1] == middle
