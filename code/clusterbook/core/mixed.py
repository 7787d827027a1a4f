"""Tables of numbers, categories and missing values, coded as one array (chapter 25)."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from itertools import repeat
from numbers import Number
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from clusterbook.core.containers import Cells, split_columns
from clusterbook.core.labels import is_missing
from clusterbook.core.tables import is_sparse
from clusterbook.core.tolerances import LARGEST, ROUNDING
from clusterbook.core.types import Bools, Data, Floats

Which: TypeAlias = Hashable | Iterable[Hashable]  # names or positions; True for all, None for none
FEW_VALUES = 10  # as on a rating scale; a numeric column with more is a measurement


class Column(NamedTuple):
    """`kind` is "number", "ordered" or "category". The last two are coded by place in `levels`."""

    name: Hashable
    kind: str
    levels: tuple[Any, ...] = ()


@dataclass(frozen=True, eq=False)
class MixedTable:
    """`values` has a row for each row, holding numbers and codes, and NaN where one is missing."""

    values: Floats
    columns: tuple[Column, ...]

    def of_kind(self, *kinds: str) -> Bools:
        return np.array([column.kind in kinds for column in self.columns])


def as_mixed(table: Data, categorical: Which = None, name: str = "table") -> MixedTable:
    """Check and code a table. Strings, booleans and the `categorical` columns are categories.

    None, NaN and a data frame's nulls are missing.

    >>> as_mixed([[1.5, "red"], [None, "blue"]]).values.tolist()
    [[1.5, 1.0], [nan, 0.0]]
    """
    given = split_columns(table, name)
    forced = chosen(categorical, [cells.name for cells in given], "categorical")
    return _coded(given, [_describe(cells, force) for cells, force in zip(given, forced)])


def as_new_rows(table: Data, columns: Sequence[Column], name: str = "table") -> MixedTable:
    """Code rows as an earlier table was coded. A level that it lacked counts as missing."""
    given = split_columns(table, name)
    names, expected = [cells.name for cells in given], [column.name for column in columns]
    numbered = list(range(len(columns)))
    if len(names) != len(expected) or (names != expected and numbered not in (names, expected)):
        raise ValueError(
            f"{name} has the columns {names}, but the clustered table had {expected}. Give the "
            "same columns in the same order. Write a single row as [[x1, x2, ...]]."
        )
    return _coded(given, columns)


def has_categories(X: Data) -> bool:
    """Whether X has a column of text, or of a categorical type. Booleans alone pass as numbers."""
    if is_sparse(X):
        return False
    kinds = getattr(X, "dtypes", ()) if hasattr(X, "columns") else [getattr(X, "dtype", None)]
    if any(str(kind).lower().startswith(("categor", "enum")) for kind in kinds):
        return True
    try:
        np.asarray(X, dtype=float)
    except (TypeError, ValueError):
        return bool(as_mixed(X, name="X").of_kind("category").any())
    return False


def chosen(which: Which, names: Sequence[Hashable], option: str) -> Bools:
    """Which columns an option picks, by name or by position."""
    picked = np.full(len(names), which is True)
    if which is None or isinstance(which, bool):
        return picked
    place_of: dict[Hashable, int] = {j: j for j in range(len(names))}
    place_of |= {name: j for j, name in enumerate(names)}
    for key in which if isinstance(which, Iterable) and not isinstance(which, str) else [which]:
        if isinstance(key, bool | np.bool_) or key not in place_of:
            raise ValueError(f"{option} names {key!r}, but the columns are {list(names)}.")
        picked[place_of[key]] = True
    return picked


def has_few_values(x: Floats) -> bool:
    """Whether numbers look like codes or ratings: two values at most, or a few that repeat."""
    known = x[~np.isnan(x)]
    return len(np.unique(known)) <= max(2, min(FEW_VALUES, len(known) // 2))


def _describe(cells: Cells, forced: bool) -> Column:
    if cells.order is not None:
        return Column(cells.name, "category" if forced else "ordered", cells.order)
    if cells.values.dtype.kind in "iuf" and not forced:
        return Column(cells.name, "number")
    levels = _levels(cells)
    if not (forced or cells.declared) and _are_numbers(levels, cells):
        return Column(cells.name, "number")
    levels.sort(key=lambda level: (0, level) if _is_number(level) else (1, str(level)))
    return Column(cells.name, "category", tuple(levels))


def _levels(cells: Cells) -> list[Any]:
    try:
        return [level for level in dict.fromkeys(cells.values.tolist()) if not is_missing(level)]
    except TypeError as error:
        raise ValueError(
            f"Column {cells.name!r} must hold one value in each cell ({error}). Give every row "
            "the same length, and every item of a list a column of its own."
        ) from None


def _are_numbers(levels: list[Any], cells: Cells) -> bool:
    remedy = "If its values are categories, name it in categorical=."
    if cells.values.dtype.kind in "mM" or any(
        isinstance(level, date | time | timedelta) for level in levels
    ):
        raise ValueError(f"Column {cells.name!r} holds times. Turn them into numbers. {remedy}")
    others = [level for level in levels if not _is_number(level)]
    if 0 < len(others) < len(levels):
        raise ValueError(
            f"Column {cells.name!r} mixes numbers with {others[0]!r}. If that marks a missing "
            f"value, replace it with None. {remedy}"
        )
    return not others


def _is_number(value: object) -> bool:
    return isinstance(value, Number) and not isinstance(value, bool | complex)


def _coded(given: list[Cells], columns: Sequence[Column]) -> MixedTable:
    coded = [
        _numbers(cells) if column.kind == "number" else _codes(cells, column.levels)
        for cells, column in zip(given, columns)
    ]
    return MixedTable(np.column_stack(coded), tuple(columns))


def _codes(cells: Cells, levels: tuple[Any, ...]) -> Floats:
    code_of = {level: float(code) for code, level in enumerate(levels)}
    return np.fromiter(map(code_of.get, cells.values.tolist(), repeat(np.nan)), float)


def _numbers(cells: Cells) -> Floats:
    values = cells.values
    if values.dtype.kind not in "iuf":
        if not _are_numbers(_levels(cells), cells):
            raise ValueError(f"Column {cells.name!r} must hold numbers, as it did when clustered.")
        values = np.array([np.nan if is_missing(value) else float(value) for value in values])
    values = values.astype(float)
    too_large = np.abs(values) > LARGEST
    if too_large.any():
        row = too_large.argmax()
        raise ValueError(
            f"Column {cells.name!r} has {values[row]:g} in row {row}. Replace or rescale it."
        )
    return _constant_if_nearly(values)


def _constant_if_nearly(x: Floats) -> Floats:
    """Scaling would make a full difference of the rounding between 0.1 + 0.2 and 0.3."""
    low, high = np.fmin.reduce(x), np.fmax.reduce(x)
    return np.minimum(x, low) if high - low <= ROUNDING * abs(high) else x
