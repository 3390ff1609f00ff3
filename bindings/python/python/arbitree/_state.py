"""The attributes of a leaf, in copies and snapshots.

Snapshots arrive in files and over HTTP, and an ordinary pickle can run any code. These hold data only.
"""

import copy
import io
import pickle
import sys
from typing import Any

import numpy as np

_DATA_CLASSES = {
    "arbitree._types": {"Action", "Ballot", "Status", "Vec2", "Vec3"},
    "builtins": {"bool", "complex", "dict", "float", "int", "list", "range", "set", "str", "tuple"},
    "collections": {"Counter", "OrderedDict", "defaultdict", "deque"},
    "random": {"Random"},
}


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> object:
        if isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "biufc":
            return value.dtype.str, value.shape, value.tobytes(), isinstance(value, np.generic)
        return None


class _Unpickler(pickle.Unpickler):
    def __init__(self, stored: bytes, node: type) -> None:
        super().__init__(io.BytesIO(stored))
        self._module = node.__module__

    def persistent_load(self, stored: Any) -> object:
        kind, shape, data, is_scalar = stored
        array = np.frombuffer(data, kind).reshape(shape).copy()
        return array[()] if is_scalar else array

    def find_class(self, module: str, name: str) -> Any:
        if name in _DATA_CLASSES.get(module, ()):
            return super().find_class(module, name)
        own = vars(sys.modules[module]).get(name) if module == self._module else None
        if isinstance(own, type) and own.__module__ == module:
            return own
        raise pickle.UnpicklingError(f"{module}.{name} is neither plain data nor a class of the leaf's own module")


def duplicate(instance: object) -> object:
    try:
        return copy.deepcopy(instance)
    except Exception as error:
        raise TypeError(f"the attributes of {type(instance).__name__} cannot be copied: {error}") from error


def freeze(instance: object) -> bytes:
    stored = io.BytesIO()
    try:
        _Pickler(stored, protocol=5).dump(vars(instance))
        # Better to hear now than when the saved game is opened.
        _Unpickler(stored.getvalue(), type(instance)).load()
    except Exception as error:
        raise TypeError(f"the attributes of {type(instance).__name__} cannot be stored: {error}") from error
    return stored.getvalue()


def thaw(node: type, stored: bytes) -> object:
    # A new instance first, so that an attribute that the class has gained since gets its first value.
    instance = node()
    vars(instance).update(_Unpickler(stored, node).load())
    return instance
