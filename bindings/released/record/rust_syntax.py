"""Types, bounds and generics of rustdoc's JSON, written as a user of the crates would write them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

Json = Any
ItemPath = tuple[str, ...]

# rustdoc gives the private path where an item is defined. These crates export theirs at this many modules deep.
_DEPTHS = {"std": 1, "serde": 1, "bevy_ecs": 1, "bevy_app": 0, "bevy_asset": 0, "bevy_reflect": 0}
_DEPTHS |= {"glam": 0, "indexmap": 0, "rand": 0, "serde_json": 0}
_FACADES = {"core": "std", "alloc": "std", "serde_core": "serde", "rand_core": "rand"}


class UnnameableError(Exception):
    """Users cannot write this path, so no program of theirs holds it."""


def tagged(value: Json) -> tuple[str, Json]:
    """The variant of one of rustdoc's enums, and what it holds."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def listed(items: Iterable[str], opening: str = "", closing: str = "") -> str:
    """With commas, or nothing at all if there are no items."""
    text = ", ".join(items)
    return text and f"{opening}{text}{closing}"


@dataclass(frozen=True)
class Syntax:
    crate: Json
    #: The public path of each item of our own crates, by the path of its definition.
    public: dict[ItemPath, str]
    #: What to write for `Self`, and for a lifetime that is left out.
    own: str = "Self"
    elided: str = "'_"

    def name(self, item: int) -> str:
        path = tuple(self.crate["paths"].get(str(item), {"path": ["?"]})["path"])
        if path in self.public:
            return self.public[path]
        crate = _FACADES.get(path[0], path[0])
        if crate not in _DEPTHS:
            raise UnnameableError("::".join(path))
        return "::".join([crate, *path[1:-1][: _DEPTHS[crate]], path[-1]])

    def path(self, path: Json) -> str:
        return self.name(path["id"]) + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        match tagged(arguments or "none"):
            case "parenthesized", call:
                return replace(self, elided="'_").call(call["inputs"], call["output"])
            case "angle_bracketed", angled:
                bindings = [
                    f"{each['name']} = {self.term(each['binding']['equality'])}" for each in angled["constraints"]
                ]
                return listed([*map(self.term, angled["args"]), *bindings], "<", ">")
        return ""

    def call(self, inputs: list[Json], output: Json) -> str:
        return f"({listed(map(self.type, inputs))}){self.output(output)}"

    def output(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def lifetime(self, name: str | None) -> str:
        return self.elided if name in (None, "'_") else str(name)

    def term(self, term: Json) -> str:
        kind, inner = tagged(term)
        return self.lifetime(inner) if kind == "lifetime" else self.type(inner) if kind == "type" else inner["expr"]

    def type(self, kind: Json) -> str:
        match tagged(kind):
            case "generic", "Self":
                return self.own
            case (("generic" | "primitive"), str(name)):
                return name
            case "resolved_path", path:
                return self.path(path)
            case "tuple", parts:
                return f"({listed(map(self.type, parts))}{',' * (len(parts) == 1)})"
            case "slice", item:
                return f"[{self.type(item)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", reference:
                lifetime, target = f"{self.lifetime(reference['lifetime'])} ", self.type(reference["type"])
                target = f"({target})" if target.startswith(("dyn ", "impl ")) and " + " in target else target
                return "&" + lifetime.removeprefix("'_ ") + "mut " * bool(reference["is_mutable"]) + target
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dynamic:
                outlives = [self.lifetime(dynamic["lifetime"])] if dynamic["lifetime"] else []
                return "dyn " + " + ".join([*map(self.trait, dynamic["traits"]), *outlives])
            case "function_pointer", pointer:
                inputs = [kind for _, kind in pointer["sig"]["inputs"]]
                call = replace(self, elided="'_").call(inputs, pointer["sig"]["output"])
                return f"{self.binder(pointer)}fn{call}"
            case "qualified_path", member:
                owner = self.type(member["self_type"])
                owner = f"<{owner} as {self.path(member['trait'])}>" if member["trait"]["path"] else owner
                return f"{owner}::{member['name']}{self.arguments(member['args'])}"
        raise NotImplementedError(kind)

    def binder(self, holder: Json) -> str:
        return listed((parameter["name"] for parameter in holder["generic_params"]), "for<", "> ")

    def trait(self, bound: Json) -> str:
        return self.binder(bound) + "?" * bool(bound.get("modifier") == "maybe") + self.path(bound["trait"])

    def bounds(self, bounds: list[Json]) -> str:
        def write(kind: str, inner: Json) -> str:
            if kind == "use":
                return f"use<{listed(self.lifetime(tagged(captured)[1]) for captured in inner)}>"
            return self.lifetime(inner) if kind == "outlives" else self.trait(inner)

        return " + ".join(write(*tagged(bound)) for bound in bounds)

    def parameters(self, generics: Json) -> list[str]:
        """Each with its bounds. Those that stand for an `impl Trait` argument are left out."""
        written = []
        for parameter in generics["params"]:
            kind, inner = tagged(parameter["kind"])
            if kind == "const":
                written.append(f"const {parameter['name']}: {self.type(inner['type'])}")
            elif not inner.get("is_synthetic"):
                bounds = " + ".join(inner["outlives"]) if kind == "lifetime" else self.bounds(inner["bounds"])
                written.append(f"{parameter['name']}: {bounds}".removesuffix(": "))
        return written

    def conditions(self, generics: Json) -> list[str]:
        bounded = [condition["bound_predicate"] for condition in generics["where_predicates"]]
        return [f"{self.binder(each)}{self.type(each['type'])}: {self.bounds(each['bounds'])}" for each in bounded]
