"""The `arbitree` command, with nodes written in Python."""

import argparse
import importlib.util
import signal
import sys
import threading
from collections.abc import Sequence
from importlib.machinery import SourceFileLoader
from pathlib import Path
from typing import NoReturn

from ._leaves import Arbiter, Leaf, Node, method_of
from ._native import run_command

_HELP = "\nFrom Python:\n  --leaves FILE.py  Use the Leaf and Arbiter classes of this file; may be given more than once"


def main(args: Sequence[str] | None = None, *, leaves: Sequence[Node] = ()) -> int:
    """Runs a command such as `["play", "mine.json", "rookie"]` with these nodes, and gives its exit status.

    Without `args` it takes the program's own, and Ctrl-C then ends the program at once.
    """
    if args is not None or threading.current_thread() is not threading.main_thread():
        return _run(args, leaves)
    # Python would note Ctrl-C and wait for the engine to return, which may take hours.
    handler = signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        return _run(args, leaves)
    finally:
        signal.signal(signal.SIGINT, handler)


def _run(args: Sequence[str] | None, leaves: Sequence[Node]) -> int:
    parser = argparse.ArgumentParser(
        "arbitree", usage="%(prog)s COMMAND ... [--leaves FILE.py]", add_help=False, allow_abbrev=False
    )
    parser.add_argument("--leaves", action="append", default=[], type=Path)
    options, rest = parser.parse_known_args(args)
    nodes = list(leaves)
    for path in options.leaves:
        if not path.is_file():
            parser.exit(1, f"error: there is no file {path}\n")
        found = _nodes_of(path)
        if not found:
            parser.exit(1, f"error: {path} has no Leaf class with a `tick`, and no Arbiter class with a `choose`\n")
        nodes += found
    sys.stdout.flush()
    status = run_command(["arbitree", *rest], nodes)
    if rest in (["-h"], ["--help"], ["help"]):
        print(_HELP)
    return status


def script() -> NoReturn:
    sys.exit(main())


def _nodes_of(path: Path) -> list[Node]:
    """Runs a file as a module, which may import its neighbours."""
    loader = SourceFileLoader(f"arbitree_leaves_{path.stem}", str(path))
    spec = importlib.util.spec_from_loader(loader.name, loader)
    assert spec is not None
    module = sys.modules[loader.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    loader.exec_module(module)
    classes = [value for value in vars(module).values() if isinstance(value, type)]
    return [node for node in classes if issubclass(node, Leaf | Arbiter) and method_of(node)]
