"""Checks a user's arrays, and gives them the form that the native half copies."""

import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError

_ROW_SHAPES = {"vec2": (2,), "vec3": (3,)}


def flat(name: str, values: Any, kind: str, rows: int | None) -> NDArray[Any] | list[str]:
    """A column of a plain type, row after row. With `rows` it has that many, and one value may stand for all."""
    try:
        given = _ids(values) if kind == "id" else _texts(values) if kind == "text" else _numbers(values, kind)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"`{name}`: {error}", name) from None
    row = _ROW_SHAPES.get(kind, ())
    if given.shape == (0,):
        given = given.reshape(0, *row)
    if rows is not None and given.shape == row:
        given = np.broadcast_to(given, (rows, *row))
    if given.ndim == 0 or given.shape != (len(given) if rows is None else rows, *row):
        expected = f"one {kind} for each item" if rows is None else f"the shape {(rows, *row)}, or {row} for all"
        raise InputError(f"`{name}`: expected {expected}, not the shape {given.shape}", name)
    column = np.require(given, requirements=["C", "A"]).ravel()
    return list(column.tolist()) if kind == "text" else column


def _numbers(values: Any, kind: str) -> NDArray[Any]:
    given = np.asarray(values)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"expected numbers, not {given.dtype}")
    return given.astype(np.bool_ if kind == "bool" else np.float64, copy=False)


def _ids(values: Any) -> NDArray[np.uint64]:
    # NumPy would make floats of a list with both small and large numbers.
    given = values if isinstance(values, np.ndarray) else np.asarray(values, dtype=object)
    if given.size and given.dtype.kind == "O":
        given = np.vectorize(operator.index, otypes=[object])(given)
    elif given.size and given.dtype.kind not in "iu":
        raise TypeError(f"ids are whole numbers, not {given.dtype}")
    if given.size and given.dtype.kind != "u" and not 0 <= int(given.min()) <= int(given.max()) < 2**64:
        raise ValueError("an id is from 0 to 2**64 - 1")
    return given.astype(np.uint64, copy=False)


def _texts(values: Any) -> NDArray[Any]:
    given = values if isinstance(values, np.ndarray) else np.asarray(values, dtype=object)
    if given.dtype.kind not in "UT" and not all(isinstance(text, str) for text in given.flat):
        raise TypeError("expected text")
    return given


def are_columns(items: object, of_records: bool) -> bool:
    """Whether a list's items are given as columns, rather than one by one."""
    if not isinstance(items, np.ndarray):
        return of_records and isinstance(items, Mapping)
    return items.dtype.names is not None if of_records else items.dtype.kind != "O"


def by_field(name: str, records: object) -> list[tuple[str, Any]]:
    """The columns of records."""
    if isinstance(records, Mapping):
        return [(str(field), column) for field, column in records.items()]
    if isinstance(records, np.ndarray) and records.dtype.names is not None:
        return [(field, records[field]) for field in records.dtype.names]
    if isinstance(records, list) and not records:
        return []
    raise InputError(f"`{name}`: expected a dict of columns or a structured array, not {type(records).__name__}", name)


def indices(agents: ArrayLike, size: int) -> NDArray[np.uintp]:
    """Some agents of a crowd, from an index, an array of them or a mask."""
    given = np.asarray(agents)
    if given.dtype.kind == "b" and given.shape == (size,):
        given = np.flatnonzero(given)
    if given.ndim > 1 or (given.size and given.dtype.kind not in "iu"):
        raise IndexError(f"expected indices or a mask of {size} agents, not {given.dtype} of shape {given.shape}")
    strays = given[(given < 0) | (given >= size)]
    if strays.size:
        raise IndexError(f"there is no agent {strays[0]} in a crowd of {size}")
    return given.astype(np.uintp).ravel()
