"""A Rust module that compiles only while some crates keep what they offer.

Each function is called with the types of its signature, each struct and variant is built, each enum is matched and each
trait is implemented. So whatever leaves users' programs alone, such as moving an item, leaves this one alone too.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from rust_syntax import ItemPath, Json, Syntax, UnnameableError, listed, tagged

# Of the traits that the compiler implements by itself, only Send and Sync are promised.
_UNPROMISED = re.compile(r"std::(marker::(?!Send|Sync|Copy)|panic::|clone::TrivialClone)")
STATIC = "'static"


@dataclass
class Scope:
    """The generics that a function takes from its `impl` or its type."""

    parameters: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, syntax: Syntax, generics: Json) -> "Scope":
        return cls(syntax.parameters(generics), syntax.conditions(generics))

    def __add__(self, other: "Scope") -> "Scope":
        lifetimes_first = sorted(self.parameters + other.parameters, key=lambda text: not text.startswith("'"))
        return Scope(lifetimes_first, self.conditions + other.conditions)

    def names(self) -> list[str]:
        return [parameter.removeprefix("const ").split(":")[0] for parameter in self.parameters]

    def function(self, name: str, inputs: list[str], output: str, body: str) -> str:
        generics, conditions = listed(self.parameters, "<", ">"), listed(self.conditions, " where ")
        return f"fn {name}{generics}({listed(inputs)}){output}{conditions} {{ {body} }}"


def rust_program(crates: list[Json]) -> Iterator[str]:
    exports = [list(_exports(crate, crate["root"], _item(crate, crate["root"])["name"])) for crate in crates]
    public: dict[ItemPath, str] = {}
    for crate, found in zip(crates, exports, strict=True):
        for path, item in found:
            if item:
                public.setdefault(tuple(crate["paths"][str(item["id"])]["path"]), path)
    for crate, found in zip(crates, exports, strict=True):
        uses = Uses(Syntax(crate, public))
        lines = [line for path, item in found for line in uses.item(path, item)] + list(uses.impls())
        yield f"mod of_{_item(crate, crate['root'])['name']} {{"
        yield from _with_unique_names(sorted(lines))
        yield "}"


def _item(crate: Json, item: int) -> Json:
    return crate["index"].get(str(item))


def _exports(crate: Json, module: int, prefix: str) -> Iterator[tuple[str, Json]]:
    """Each public path, with its item unless that is another crate's."""
    for member in (_item(crate, each) for each in _item(crate, module)["inner"]["module"]["items"]):
        kind, inner = tagged(member["inner"])
        name, item = (inner["name"], _item(crate, inner["id"])) if kind == "use" else (member["name"], member)
        if kind == "use" and inner["is_glob"]:
            yield from _exports(crate, inner["id"], prefix)
        elif item and "module" in item["inner"] and item["crate_id"] == 0:
            yield from _exports(crate, item["id"], f"{prefix}::{name}")
        elif kind != "impl":
            yield f"{prefix}::{name}", item if item and item["crate_id"] == 0 and kind != "extern_crate" else None


def _with_unique_names(lines: list[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()

    def numbered(name: re.Match[str]) -> str:
        seen[name[2]] += 1
        return name[0] if seen[name[2]] == 1 else f"{name[0]}_{seen[name[2]]}"

    return (re.sub(r"^(const |async )?fn (\w+)", numbered, line) for line in lines)


def _label(path: str) -> str:
    """The last word of a path, to name a function by."""
    words: list[str] = re.findall(r"\w+", path.split("<")[0])
    return words[-1] if words else "it"


class Uses:
    """The lines that use the items of one crate."""

    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax
        #: For a generic type, the aliases that name it with arguments which users cannot write.
        self.aliases: dict[int, list[tuple[Scope, str]]] = defaultdict(list)

    def get(self, item: int) -> Json:
        return _item(self.syntax.crate, item)

    def item(self, path: str, item: Json) -> Iterator[str]:
        yield f"use {path} as _;"
        match tagged(item["inner"]) if item else (None, None):
            case "function", function:
                yield self.call(self.syntax, Scope(), _label(path), path, function)
            case (("constant" | "static"), constant):
                output = replace(self.syntax, elided=STATIC).output(constant["type"])
                yield Scope().function(f"{_label(path)}_value", [], output, path)
            case "type_alias", alias:
                yield from self.alias(path, alias)
            case "struct", struct if self.is_built_from_outside(struct["kind"]):
                yield from self.fields(*self.applied(path, struct), path, struct["kind"], item)
            case "enum", enum:
                yield from self.enum(path, enum, item)
            case "trait", trait:
                yield from self.trait(path, trait)

    def applied(self, path: str, declaration: Json) -> tuple[Scope, str]:
        scope = Scope.of(self.syntax, declaration["generics"])
        return scope, path + listed(scope.names(), "<", ">")

    def call(self, syntax: Syntax, outer: Scope, name: str, callee: str, function: Json) -> str:
        own, inputs = Scope.of(syntax, function["generics"]), function["sig"]["inputs"]
        explicit = listed((each for each in own.names() if not each.startswith("'")), "::<", ">")
        kinds, of_output = [syntax.type(kind) for _, kind in inputs], syntax
        # Outside an `impl`, a result no longer borrows from `self` by itself.
        if inputs and inputs[0][0] == "self" and kinds[0].startswith("&") and not kinds[0].startswith("&'"):
            kinds[0], own, of_output = f"&'it {kinds[0][1:]}", own + Scope(["'it"]), replace(syntax, elided="'it")
        header, names = function["header"], [f"a{index}" for index in range(len(kinds))]
        body = f"{callee}{explicit}({listed(names)}){'.await' * header['is_async']}"
        parameters = [f"{each}: {kind}" for each, kind in zip(names, kinds, strict=True)]
        line = (outer + own).function(name, parameters, of_output.output(function["sig"]["output"]), body)
        return ("const " if header["is_const"] else "async " if header["is_async"] else "") + line

    def alias(self, path: str, alias: Json) -> Iterator[str]:
        scope, written = self.applied(path, alias)
        try:
            yield scope.function(f"{_label(path)}_alias", [f"it: {written}"], self.syntax.output(alias["type"]), "it")
        except UnnameableError:
            self.aliases[alias["type"]["resolved_path"]["id"]].append((scope, written))

    def members(self, kind: Json) -> tuple[list[Json], bool]:
        """The public fields of a struct or a variant, and whether they are all of them."""
        form, inner = tagged(kind)
        ids = inner if form == "tuple" else inner["fields"] if inner else []
        is_whole = None not in ids if form == "tuple" else not (inner and inner["has_stripped_fields"])
        return [self.get(each) for each in ids if each is not None], is_whole

    def is_built_from_outside(self, kind: Json) -> bool:
        return any(self.members(kind))

    def fields(self, scope: Scope, owner: str, path: str, kind: Json, item: Json) -> Iterator[str]:
        syntax, (members, is_whole) = replace(self.syntax, own=owner), self.members(kind)
        kinds = {member["name"]: syntax.type(member["inner"]["struct_field"]) for member in members}
        label = "_".join(dict.fromkeys([_label(owner), _label(path)]))
        if is_whole and "non_exhaustive" not in item["attrs"]:
            values = [f"a{index}" for index in range(len(kinds))]
            named = listed((f"r#{name}: {value}" for name, value in zip(kinds, values, strict=True)), " { ", " }")
            inputs = [f"{value}: {each}" for value, each in zip(values, kinds.values(), strict=True)]
            built = path + (f"({listed(values)})" if tagged(kind)[0] == "tuple" else named)
            yield scope.function(f"{label}_built", inputs, f" -> {owner}", built)
        else:
            for name, each in kinds.items():
                body = f"if let {path} {{ {name}: field, .. }} = it {{ *field = value; }}"
                yield scope.function(f"{label}_{name}_field", [f"it: &mut {owner}", f"value: {each}"], "", body)

    def enum(self, path: str, enum: Json, item: Json) -> Iterator[str]:
        (scope, owner), variants = self.applied(path, enum), [self.get(each) for each in enum["variants"]]
        for variant in variants:
            kind = variant["inner"]["variant"]["kind"]
            yield from self.fields(scope, owner, f"{path}::{variant['name']}", kind, variant)
        arms = [f"{path}::{variant['name']} {{ .. }}" for variant in variants] + ["_"] * (
            "non_exhaustive" in item["attrs"]
        )
        yield scope.function(
            f"{_label(path)}_matched", [f"it: {owner}"], "", f"match it {{ {' | '.join(arms)} => {{}} }}"
        )

    def trait(self, path: str, trait: Json) -> Iterator[str]:
        members, syntax = [self.get(each) for each in trait["items"]], replace(self.syntax, own="It")
        scope = Scope([f"It: {path}"])
        for member in members:
            name, callee = f"{_label(path)}_{member['name']}", f"<It as {path}>::{member['name']}"
            match tagged(member["inner"]):
                case "function", function:
                    yield self.call(syntax, scope, name, callee, function)
                case "assoc_const", constant:
                    yield scope.function(name, [], syntax.output(constant["type"]), callee)
        if trait["is_dyn_compatible"] and not any("assoc_type" in member["inner"] for member in members):
            yield f"fn {_label(path)}_object(it: &dyn {path}) {{}}"
        try:
            outlives = ["'static"] * ("'static" in self.syntax.bounds(trait["bounds"]))
        except UnnameableError:
            return  # It is sealed.
        if not any("generic" in self.get(each)["inner"]["impl"]["for"] for each in trait["implementations"]):
            yield from (self.implementation(path, members, outlives, with_defaults) for with_defaults in (False, True))

    def implementation(self, path: str, members: list[Json], outlives: list[str], with_defaults: bool) -> str:
        syntax, scope, lines = self.syntax, Scope(), []
        for member in members:
            name = member["name"]
            match tagged(member["inner"]):
                case "assoc_type", associated:
                    bounds = filter(None, [syntax.bounds(associated["bounds"]), *outlives])
                    scope += Scope([f"{name}: {' + '.join(bounds)}"])
                    lines.append(f"type {name} = {name};")
                case "assoc_const", constant if with_defaults or constant["value"] is None:
                    lines.append(f"const {name}: {syntax.type(constant['type'])} = todo!();")
                case "function", function if with_defaults or not function["has_body"]:
                    inputs = [
                        f"{each if each == 'self' else '_'}: {syntax.type(kind)}"
                        for each, kind in function["sig"]["inputs"]
                    ]
                    output = syntax.output(function["sig"]["output"])
                    body = "std::iter::empty()" if output.startswith(" -> impl") else "todo!()"
                    lines.append(Scope.of(syntax, function["generics"]).function(name, inputs, output, body))
        own = f"crate::Own<({listed(scope.names(), '', ',')}), {str(with_defaults).lower()}>"
        return "\n    ".join([f"impl{listed(scope.parameters, '<', '>')} {path} for {own} {{", *lines]) + "\n}"

    def receivers(self, impl: Json) -> list[tuple[Scope, str]]:
        """The types that an `impl` is for, as users can write them."""
        try:
            owner = self.syntax.type(impl["for"])
            scope = Scope.of(replace(self.syntax, own=owner), impl["generics"])
            if impl["is_synthetic"]:
                # rustdoc leaves the type's own bounds out of an impl that the compiler makes.
                declared = tagged(self.get(impl["for"]["resolved_path"]["id"])["inner"])[1]["generics"]
                scope += Scope([], [each for each in self.syntax.parameters(declared) if ":" in each])
            return [(scope, owner)]
        except UnnameableError:
            generic = impl["for"].get("resolved_path", {}).get("id")
            if generic not in self.aliases:
                return []
            return [(Scope(), self.syntax.name(generic)), *self.aliases[generic]]

    def impls(self) -> Iterator[str]:
        traits: dict[str, list[str]] = defaultdict(list)
        for item in self.syntax.crate["index"].values():
            impl = item["inner"].get("impl")
            if not impl or impl["blanket_impl"] or impl["is_negative"] or item["crate_id"] != 0:
                continue
            for scope, owner in self.receivers(impl):
                # A result could not tell a lifetime that is left out here from those of the other arguments.
                if "'_" in owner:
                    scope, owner = scope + Scope(["'own"]), owner.replace("'_", "'own")
                syntax, members = replace(self.syntax, own=owner), [self.get(each) for each in impl["items"]]
                if not impl["trait"]:
                    yield from (self.method(syntax, scope, member) for member in members)
                elif bound := self.implemented(syntax, impl["trait"], members):
                    traits[scope.function(f"{_label(owner)}_traits", [f"it: {owner}"], " -> impl @", "it")].append(
                        bound
                    )
        yield from (function.replace("@", " + ".join(sorted(set(bounds)))) for function, bounds in traits.items())

    def method(self, syntax: Syntax, scope: Scope, member: Json) -> str:
        name, callee = f"{_label(syntax.own)}_{member['name']}", f"<{syntax.own}>::{member['name']}"
        kind, inner = tagged(member["inner"])
        if kind == "function":
            return self.call(syntax, scope, name, callee, inner)
        return scope.function(name, [], replace(syntax, elided=STATIC).output(inner["type"]), callee)

    def implemented(self, syntax: Syntax, trait: Json, members: list[Json]) -> str | None:
        """The trait as a bound, with its associated types, unless it is no part of the promise."""
        try:
            name, arguments = syntax.name(trait["id"]), replace(syntax, elided=STATIC).arguments(trait["args"])[1:-1]
        except UnnameableError:
            return None
        terms = [arguments] if arguments else []
        for member in members:
            associated = member["inner"].get("assoc_type")
            if associated and not associated["generics"]["params"] and not name.startswith("bevy"):
                with suppress(UnnameableError):
                    terms.append(f"{member['name']} = {syntax.type(associated['type'])}")
        return None if _UNPROMISED.match(name) else name + listed(terms, "<", ">")
