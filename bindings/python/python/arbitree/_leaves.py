"""The base classes of nodes written in Python, and how a class becomes a node type."""

import inspect
import pickle
import re
from collections.abc import Iterable
from typing import Any, ClassVar

from ._types import Status

_KINDS = {"bool": "bool", "float": "number", "int": "number", "str": "text", "Vec2": "vec2", "Vec3": "vec3", "Id": "id"}
_TAKEN_KEYS = {"type", "name", "note", "disabled", "until", "score", "weight", "into"}


class Leaf:
    """A behavior. In a brain its `type` is the class's name in snake case, unless the class sets `type_name`.

    Each agent gets a new instance whenever the node starts, so keep state in attributes. With `lasting = True` the
    instance stays for the agent's whole life.
    """

    type_name: ClassVar[str]
    lasting: ClassVar[bool] = False

    def tick(self, *args: Any, **kwargs: Any) -> Status | bool | None:
        """Write it as `tick(self, tick, speed: float = 1.0)`: parameters after `tick` are the node's arguments.

        Return a Status, True for success or False for failure. A leaf that returns nothing is running.
        """
        raise NotImplementedError

    def halt(self, context: Any) -> None:
        """Called once if the node loses its place while it is running."""


class Arbiter:
    """Makes one vote of its children's, as `{"type": "arbitrate", "by": NAME}`. Name and state are as for a Leaf."""

    type_name: ClassVar[str]
    lasting: ClassVar[bool] = False

    def choose(self, *args: Any, **kwargs: Any) -> None:
        """Write it as `choose(self, tick, ballots, margin: float = 0.1)`, and call `tick.take` or `tick.vote`."""
        raise NotImplementedError


Node = type[Leaf] | type[Arbiter]


def method_of(node: Node) -> Any:
    """The class's own `tick` or `choose`, or None if it is only a base for others."""
    if issubclass(node, Leaf):
        return None if node.tick is Leaf.tick else node.tick
    return None if node.choose is Arbiter.choose else node.choose


def describe(node: object) -> dict[str, Any]:
    """What the engine needs to know of a class."""
    if not (isinstance(node, type) and issubclass(node, Leaf | Arbiter)):
        raise TypeError(f"expected a class derived from arbitree.Leaf or arbitree.Arbiter, not {node!r}")
    is_arbiter = issubclass(node, Arbiter)
    usage, fixed = ("choose(self, tick, ballots)", 3) if is_arbiter else ("tick(self, tick)", 2)
    method = method_of(node)
    parameters = list(inspect.signature(method).parameters.values()) if method else []
    if len(parameters) < fixed:
        raise TypeError(f"{node.__name__} needs a method {usage}")
    snake_case = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", node.__name__).lower()
    return {
        "name": vars(node).get("type_name", snake_case),
        "summary": " ".join(inspect.cleandoc(node.__doc__ or "").split("\n\n")[0].split()),
        "arbiter": is_arbiter,
        "lasting": bool(node.lasting),
        "halts": issubclass(node, Leaf) and node.halt is not Leaf.halt,
        "arguments": [_describe_argument(node, parameter) for parameter in parameters[fixed:]],
    }


def merge(groups: Iterable[Iterable[Node]]) -> list[Node]:
    """The nodes of several brains as one list, for a match that is pickled."""
    merged: dict[str, Node] = {}
    for group in groups:
        for name, node in {describe(node)["name"]: node for node in group}.items():
            if merged.setdefault(name, node) is not node:
                raise pickle.PicklingError(f"two classes in this match are called `{name}`: give one a `type_name`")
    return list(merged.values())


def _describe_argument(node: Node, parameter: inspect.Parameter) -> dict[str, Any]:
    where = f"the argument `{parameter.name}` of {node.__name__}"
    if parameter.kind not in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
        raise TypeError(f"{where} must be an ordinary parameter, with no * before it")
    if parameter.name in _TAKEN_KEYS or (issubclass(node, Arbiter) and parameter.name in ("by", "children")):
        raise TypeError(f"{where} has the name of one of the node's own keys")
    annotated = parameter.annotation is not parameter.empty
    # By name, since an annotation may be text whose module is not there on a worker.
    kind = parameter.annotation if annotated else type(parameter.default)
    kind_name = getattr(kind, "__name__", str(kind)).rpartition(".")[2]
    if kind_name not in _KINDS or parameter.default is None:
        raise TypeError(f"{where} needs one of the types {', '.join(_KINDS)}, and cannot be None")
    return {
        "name": parameter.name,
        "kind": _KINDS[kind_name],
        "whole": annotated and kind_name == "int",
        "default": None if parameter.default is parameter.empty else parameter.default,
    }
