"""JSON text, in which dicts and lists pass to and from the engine."""

import json
import os
from collections.abc import Mapping
from json import loads

import numpy as np

__all__ = ["dumps", "loads"]


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"arbitree takes dicts, lists, numbers, bools and text, not {type(value).__name__}")


def dumps(value: object) -> str:
    return json.dumps(value, default=_plain, allow_nan=False, ensure_ascii=False)
