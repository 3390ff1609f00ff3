"""The guard tree from Python beside py_trees: `python benchmarks/guard.py [--json] [--quick]`.

Eight guarded branches. Each tick redraws one of four inputs and ticks once, and both are timed. `work` adds
`gain * k` to a counter on its k-th tick, and succeeds on its third. The rivals take turns; the least CPU time counts.
"""

import argparse
import json
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import py_trees
from py_trees.common import Status

import arbitree

NAMES = ("f0", "f1", "f2", "f3")
# The input that must be above a threshold, that threshold, and the input that must be below a half.
GUARDS = [(i, 0.75, (i + 1) % 4) for i in range(4)] + [(i, 0.5, (i + 2) % 4) for i in range(4)]
SUMS = {(1, 100_000): 581_801, (10_000, 10): 561_913}

Timed = tuple[float, float]
"""CPU seconds, and the sum of all counters."""


class Body:
    """One agent's side of the game."""

    def __init__(self, index: int) -> None:
        self.rng = (index * 2654435761 + 12345) & 0xFFFFFFFF
        self.inputs = [self.draw() for _ in NAMES]
        self.counter = 0.0

    def draw(self) -> float:
        self.rng = rng = (self.rng * 1664525 + 1013904223) & 0xFFFFFFFF
        return (rng >> 8) / 16777216


def guard_brain(work: Callable[[int], dict[str, Any]]) -> dict[str, Any]:
    def branch(gain: int, high: int, threshold: float, low: int) -> dict[str, Any]:
        checks = [{"type": "check", "that": f"f{high} > {threshold}"}, {"type": "check", "that": f"f{low} < 0.5"}]
        return {"type": "sequence", "reactive": True, "children": [*checks, work(gain)]}

    branches = [branch(gain, *guard) for gain, guard in enumerate(GUARDS, 1)]
    root = {"type": "selector", "reactive": True, "children": branches}
    return {"format": 1, "inputs": dict.fromkeys(NAMES, "number"), "root": root}


class Work(arbitree.Leaf):
    k = 0

    def tick(self, tick: arbitree.Tick, gain: float) -> arbitree.Status:
        self.k += 1
        tick.context.counter += gain * self.k
        return arbitree.SUCCESS if self.k == 3 else arbitree.RUNNING


def one_agent(ticks: int) -> Timed:
    body = Body(0)
    agent = arbitree.load(guard_brain(lambda gain: {"type": "work", "gain": gain}), leaves=[Work]).spawn(context=body)
    started = time.process_time()
    body.inputs[0] = body.draw()
    agent.tick(0.1, dict(zip(NAMES, body.inputs, strict=True)))
    for tick in range(1, ticks):
        agent.tick(0.1, {NAMES[tick % 4]: body.draw()})
    return time.process_time() - started, body.counter


def crowd(size: int, ticks: int) -> Timed:
    brain = guard_brain(lambda gain: {"type": "call", "tree": "work", "with": {"gain": gain}})
    # `work` in the file itself. A call's own memory starts afresh after it succeeds or is halted.
    count = {"type": "set", "memory": {"k": "k + 1", "counter": "counter + gain * (k + 1)"}}
    work = {"type": "sequence", "reactive": True, "children": [count, {"type": "wait", "until": "k == 3"}]}
    brain |= {
        "memory": {"counter": 0},
        "trees": {"work": {"args": {"gain": "number"}, "memory": {"k": 0}, "root": work}},
    }
    agents = arbitree.load(brain).crowd(size)
    bodies = [Body(index) for index in range(size)]
    rng = np.array([body.rng for body in bodies], dtype=np.uint32)
    inputs = {name: np.array([body.inputs[index] for body in bodies]) for index, name in enumerate(NAMES)}
    started = time.process_time()
    for tick in range(ticks):
        rng = rng * 1664525 + 1013904223
        inputs[NAMES[tick % 4]] = (rng >> 8) / 16777216
        agents.tick(0.1, inputs)
    return time.process_time() - started, agents["counter"].sum()


class PeerCheck(py_trees.behaviour.Behaviour):
    def __init__(self, body: Body, index: int, threshold: float, above: bool) -> None:
        super().__init__("check")
        self.inputs, self.index, self.threshold, self.above = body.inputs, index, threshold, above

    def update(self) -> Status:
        value = self.inputs[self.index]
        return Status.SUCCESS if (value > self.threshold if self.above else value < self.threshold) else Status.FAILURE


class PeerWork(py_trees.behaviour.Behaviour):
    def __init__(self, body: Body, gain: int) -> None:
        super().__init__("work")
        self.body, self.gain, self.k = body, gain, 0

    def initialise(self) -> None:
        self.k = 0

    def update(self) -> Status:
        self.k += 1
        self.body.counter += self.gain * self.k
        return Status.SUCCESS if self.k == 3 else Status.RUNNING


def peer_tree(body: Body) -> py_trees.behaviour.Behaviour:
    root = py_trees.composites.Selector("root", memory=False)
    for gain, (high, threshold, low) in enumerate(GUARDS, 1):
        children = [PeerCheck(body, high, threshold, True), PeerCheck(body, low, 0.5, False), PeerWork(body, gain)]
        root.add_child(py_trees.composites.Sequence("branch", memory=False, children=children))
    return root


def peer(size: int, ticks: int) -> Timed:
    agents = [(body, peer_tree(body)) for body in map(Body, range(size))]
    started = time.process_time()
    for tick in range(ticks):
        for body, tree in agents:
            body.inputs[tick % 4] = body.draw()
            tree.tick_once()
    return time.process_time() - started, sum(body.counter for body, _ in agents)


def race(work: str, ours: Callable[[], Timed], size: int, ticks: int, rounds: int, target: int) -> dict[str, Any]:
    results = [(ours(), peer(size, ticks)) for _ in range(rounds)]
    sums = {total for pair in results for _, total in pair}
    if sums != {SUMS.get((size, ticks), min(sums))}:
        raise SystemExit(f"{work}: wrong sums {sums}")
    our_ns, peer_ns = (
        min(seconds for seconds, _ in side) * 1e9 / (size * ticks) for side in zip(*results, strict=True)
    )
    return {"work": work, "ns": our_ns, "py_trees_ns": peer_ns, "times_faster": peer_ns / our_ns, "target": target}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--quick", action="store_true", help="only check the results, on small workloads")
    options = parser.parse_args()
    ticks, size, rounds = (2000, 200, 1) if options.quick else (100_000, 10_000, 3)
    figures = [
        race("1 agent, Python leaves", partial(one_agent, ticks), 1, ticks, rounds, 30),
        race(f"{size} agents, no Python leaves", partial(crowd, size, 10), size, 10, rounds, 200),
    ]
    if options.quick:
        print("All results are right.")
    elif options.json:
        print(json.dumps(figures, indent=2))
    else:
        line = (
            "{work}: {ns:.0f} ns a tick, py_trees {py_trees_ns:.0f}: {times_faster:.1f} times faster (target {target})"
        )
        print("\n".join(line.format(**figure) for figure in figures))


if __name__ == "__main__":
    main()
