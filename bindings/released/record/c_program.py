"""A C file that compiles only while a header keeps its functions, constants and layouts."""

import re
from collections.abc import Iterator


def c_program(header: str) -> Iterator[str]:
    """Reads the header as cbindgen writes it."""
    code = re.sub(r"/\*.*?\*/|//[^\n]*", "", header, flags=re.DOTALL)
    yield '#include "arbitree.h"'
    for name in re.findall(r"typedef struct (\w+) \1;", code):
        yield f"{name} *released_{name};"
    for name, body in re.findall(r"typedef enum (\w+) \{(.*?)\}", code, re.DOTALL):
        yield f'_Static_assert(sizeof({name}) == sizeof(int), "the size has changed");'
        value = -1
        for constant, given in re.findall(r"(\w+)(?: = (\d+))?,", body):
            value = int(given) if given else value + 1
            yield f'_Static_assert({constant} == {value}, "the value has changed");'
    for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", code, re.DOTALL):
        yield from _struct(name, [member.strip() for member in body.split(";")[:-1]], _may_grow(name, header))
    for result, name, parameters in re.findall(
        r"^(\w[\w *]*?)(arbitree_\w+)\((.*?)\);", code, re.DOTALL | re.MULTILINE
    ):
        yield f"{result}(*released_{name})({' '.join(parameters.split())}) = {name};"


def _may_grow(struct: str, header: str) -> bool:
    promise = re.search(r"may add members at the end of (.*?), and constants", header)
    return promise is not None and struct in re.findall(r"\w+", promise[1])


def _struct(name: str, members: list[str], may_grow: bool) -> Iterator[str]:
    old = f"struct Released{name}"
    yield f"{old} {{ {'; '.join(members)}; }};"
    if not may_grow:
        yield f'_Static_assert(sizeof({name}) == sizeof({old}), "the size has changed");'
    for member in members:
        kind, field, length = re.findall(r"(.*?)(\w+)(\[\d+\])?$", member)[0]
        yield f'_Static_assert(offsetof({name}, {field}) == offsetof({old}, {field}), "the member has moved");'
        pointer = f"{kind}(*){length}"
        yield f'_Static_assert(_Generic(&(({name} *)0)->{field}, {pointer}: 1, default: 0), "the type has changed");'
