"""Plain data that the engine takes and gives."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import InputError


class Status(str, Enum):
    """How a tick of a node ended. Each equals its name in brain files, such as "running"."""

    SUCCESS = "success"
    FAILURE = "failure"
    RUNNING = "running"


SUCCESS = Status.SUCCESS
FAILURE = Status.FAILURE
RUNNING = Status.RUNNING


class Vec2(NamedTuple):
    """A `vec2`: a pair that adds, subtracts and scales. Any pair of numbers may be passed in its place."""

    x: float
    y: float

    def __add__(self, other: Sequence[float]) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x + other[0], self.y + other[1])

    def __sub__(self, other: Sequence[float]) -> "Vec2":
        return Vec2(self.x - other[0], self.y - other[1])

    def __mul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return Vec2(self.x * factor, self.y * factor)

    def __radd__(self, other: Sequence[float]) -> "Vec2":
        return self + other

    def __rmul__(self, factor: float) -> "Vec2":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec2":
        return Vec2(self.x / divisor, self.y / divisor)

    def __neg__(self) -> "Vec2":
        return self * -1

    @property
    def length(self) -> float:
        return math.hypot(*self)

    @property
    def angle(self) -> float:
        """In radians, from +x toward +y."""
        return math.atan2(self.y, self.x)


class Vec3(NamedTuple):
    """A `vec3`: a triple that adds, subtracts and scales. Any three numbers may be passed in its place."""

    x: float
    y: float
    z: float

    def __add__(self, other: Sequence[float]) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x + other[0], self.y + other[1], self.z + other[2])

    def __sub__(self, other: Sequence[float]) -> "Vec3":
        return Vec3(self.x - other[0], self.y - other[1], self.z - other[2])

    def __mul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return Vec3(self.x * factor, self.y * factor, self.z * factor)

    def __radd__(self, other: Sequence[float]) -> "Vec3":
        return self + other

    def __rmul__(self, factor: float) -> "Vec3":  # type: ignore[override]
        return self * factor

    def __truediv__(self, divisor: float) -> "Vec3":
        return Vec3(self.x / divisor, self.y / divisor, self.z / divisor)

    def __neg__(self) -> "Vec3":
        return self * -1

    @property
    def length(self) -> float:
        return math.hypot(*self)


# The rest are no tuples, so that they can gain fields without breaking code that unpacks them.
@dataclass(slots=True)
class Action:
    """One run of a host action. It has `args` only when it is being started."""

    id: int
    name: str
    args: dict[str, Any]


@dataclass(slots=True)
class Ballot:
    """What one child of an arbiter answered. It abstains if `motors` is empty."""

    child: int
    name: str
    status: Status
    priority: float
    weight: float
    motors: dict[str, Any]


@dataclass(slots=True, eq=False)
class CrowdCommand:
    """The commands of a crowd, with a row for each agent.

    A motor is false, zero or empty where `voted` is false; a text motor is a list. Actions come with their agents.
    """

    motors: dict[str, Any]
    voted: dict[str, NDArray[np.bool_]]
    running: NDArray[np.bool_]
    succeeded: NDArray[np.bool_]
    halt: list[tuple[int, Action]]
    start: list[tuple[int, Action]]


def flat_column(name: str, values: ArrayLike, shape: list[int]) -> NDArray[np.float64]:
    """A crowd's values for one input, as a private copy that no other thread can change during the tick."""
    column = np.empty(shape)
    given = np.asarray(values)
    if given.dtype.kind not in "biuf" or given.shape not in (column.shape, column.shape[1:]):
        expected = f"numbers of shape {column.shape} or {column.shape[1:]}"
        raise InputError(f"`{name}`: expected {expected}, not {given.dtype} of shape {given.shape}", name)
    column[...] = given
    return column.ravel()
