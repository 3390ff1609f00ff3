"""Plain data that the engine takes and gives."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import starmap
from typing import TYPE_CHECKING, Any, NamedTuple, NewType

import numpy as np
from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._native import Agent, Crowd

Id = NewType("Id", int)
"""Marks a leaf's argument as an `id`, which is a plain int from 0 to 2**64 - 1."""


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
    """One run of a host action. It has `args` only when it is being started or updated."""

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


@dataclass(slots=True)
class Hold:
    """One member's place in a claim. `key` is None for a claim without keys.

    `agent` is the Agent, or its index in `crowd`. It is None if that member has gone since the last round ended.
    """

    claim: str
    key: Any
    member: int
    agent: "Agent | int | None"
    crowd: "Crowd | None"


@dataclass(slots=True, eq=False)
class PerAgent:
    """A list for each agent of a crowd: row i of the columns `items` goes to the agent `agents[i]`."""

    agents: ArrayLike
    items: Any


@dataclass(slots=True, eq=False)
class Actions:
    """Runs of one host action in a crowd, with a row for each. Those that start or are updated have `args`."""

    agents: NDArray[np.intp]
    ids: NDArray[np.uint64]
    args: dict[str, Any]


@dataclass(slots=True, eq=False)
class CrowdCommand:
    """The commands of a crowd, with a row for each agent.

    A motor is false, zero or empty where `voted` is false; a text motor is a list. `halt`, `update` and `start` list
    actions one by one, with their agents. `halted`, `updated` and `started` have the same as columns, under the names
    of the actions that there are any of.
    """

    motors: dict[str, Any]
    voted: dict[str, NDArray[np.bool_]]
    running: NDArray[np.bool_]
    succeeded: NDArray[np.bool_]
    halt: list[tuple[int, Action]]
    start: list[tuple[int, Action]]
    halted: dict[str, Actions] = field(default_factory=dict)
    updated: dict[str, Actions] = field(default_factory=dict)
    started: dict[str, Actions] = field(default_factory=dict)

    @property
    def update(self) -> list[tuple[int, Action]]:
        # Made only when asked for, since every agent may have an update in every tick.
        runs = [
            (agent, Action(id, name, args))
            for name, many in self.updated.items()
            for agent, id, args in zip(many.agents.tolist(), many.ids.tolist(), _rows(many.args), strict=True)
        ]
        return sorted(runs, key=lambda run: (run[0], run[1].id))


def _rows(column: Any) -> Iterable[Any]:
    """The values in a column, as one agent would have them."""
    if isinstance(column, dict):
        return (dict(zip(column, row, strict=True)) for row in zip(*map(_rows, column.values()), strict=True))
    if not isinstance(column, np.ndarray):
        return list(column)
    return (
        list(column.tolist()) if column.ndim == 1 else starmap(Vec2 if column.shape[1] == 2 else Vec3, column.tolist())
    )
