import copy
import gc
import pickle
import traceback
import weakref
from collections import deque
from dataclasses import dataclass

import numpy as np
import pytest

import arbitree
from arbitree import Arbiter, Leaf, LeafError, Vec2, _state


def brain_of(root, *leaves):
    declarations = {
        "inputs": {"go": "bool", "loot": {"list": {"at": "vec2", "owner.name": "text"}}},
        "motors": {"speed": "number", "to": "vec2"},
        "memory": {"notes": 0},
    }
    return arbitree.load({"format": 1, **declarations, "root": root}, leaves=leaves)


def agent_doing(work):
    class Custom(Leaf):
        def tick(self, tick):
            return work(tick)

    return brain_of({"type": "custom", "name": "Mine"}, Custom).spawn()


@dataclass
class Spot:
    at: Vec2


class CountUp(Leaf):
    def __init__(self):
        self.seen = deque()
        self.table = np.zeros(2)

    def tick(self, tick, times: int = 3):
        self.seen.append(Spot(Vec2(*range(times)[:2])))
        self.table += 1
        tick.vote(speed=len(self.seen), to=self.table)
        return arbitree.SUCCESS if len(self.seen) == times else None

    def halt(self, context):
        context.append(len(self.seen))


def speeds(agent, goes):
    return [agent.tick(0.1, {"go": go}).motors.get("speed") for go in goes]


def test_state_is_for_one_agent_and_starts_afresh_after_an_end_or_a_halt():
    brain = brain_of({"type": "count_up", "while": "go"}, CountUp)
    agent = brain.spawn(context=[])
    assert speeds(agent, [True] * 5 + [False, False, True]) == [1, 2, 3, 1, 2, None, None, 1]
    assert speeds(brain.spawn(), [True]) == [1]
    assert agent.context == [2]


def test_lasting_state_stays():
    class Tally(CountUp):
        lasting = True

    agent = brain_of({"type": "tally", "times": 9, "while": "go"}, Tally).spawn(context=[])
    assert speeds(agent, [True, False, True]) == [1, None, 2]


def test_state_is_in_snapshots_and_copies():
    brain = brain_of({"type": "count_up"}, CountUp)
    agent = brain.spawn()
    agent.tick(0.1)
    for each in (brain.restore(agent.snapshot()), copy.copy(agent), agent):
        assert each.tick(0.1).motors == {"speed": 2, "to": (2, 2)}


def test_a_stored_snapshot_with_a_leafs_state_still_opens(bindings):
    stored = (bindings / "python/tests/fixtures/count_up.snapshot").read_bytes()
    agent = brain_of({"type": "count_up"}, CountUp).restore(stored)
    assert agent.tick(0.1).motors == {"speed": 2, "to": (2, 2)}


def test_state_that_cannot_be_stored_is_refused_at_once_and_nothing_is_lost():
    class Hoard(CountUp):
        def __init__(self):
            super().__init__()
            self.call = print

    agent = brain_of({"type": "hoard"}, Hoard).spawn()
    agent.tick(0.1)
    with pytest.raises(arbitree.SnapshotError, match=r"Hoard.*print"):
        agent.snapshot()
    assert speeds(agent, [True]) == [2]


def test_stored_state_cannot_call_a_function():
    class Call:
        def __reduce__(self):
            return len, ("harmless",)

    with pytest.raises(pickle.UnpicklingError, match=r"builtins\.len"):
        _state.thaw(CountUp, pickle.dumps({"seen": Call()}))


def test_a_leaf_reads_lists_and_writes_memory():
    def work(tick):
        (item,) = tick["loot"]
        tick["notes"] = item["at"].length + len(item["owner.name"])
        return tick.starting

    agent = agent_doing(work)
    assert agent.tick(0.1, {"loot": [{"at": (3, 4), "owner": {"name": "Bo"}}]}).status is arbitree.SUCCESS
    assert agent["notes"] == 7


def test_a_leaf_reads_and_writes_ids_enums_records_and_lists():
    class Remember(Leaf):
        def tick(self, tick):
            tick["who"] = tick["seen"]
            tick["role"] = "cover"
            tick["last"] = {"at": (1, 2)}
            tick["trail"] = [*tick["trail"], (3, 4)]

    types = {"Role": {"enum": ["attack", "cover"]}, "Sighting": {"record": {"at": "vec2", "who": "id"}}}
    kinds = {"who": "id", "role": "Role", "last": "Sighting", "trail": {"list": "vec2"}}
    memory = {name: {"type": kind} for name, kind in kinds.items()}
    brain = {"format": 1, "types": types, "inputs": {"seen": "id"}, "memory": memory, "root": {"type": "remember"}}
    agent = arbitree.load(brain, leaves=[Remember]).spawn()
    agent.tick(0.1, {"seen": 2**64 - 1})
    assert agent.memory == {
        "who": 2**64 - 1,
        "role": "cover",
        "last": {"at": Vec2(1, 2), "who": 0},
        "trail": [Vec2(3, 4)],
    }


def test_an_exception_names_its_node_and_keeps_its_traceback():
    def divide(tick):
        return 1 / 0

    with pytest.raises(LeafError, match=r"Mine.*ZeroDivisionError.*test_leaves\.py") as failure:
        agent_doing(divide).tick(0.1)
    assert (failure.value.node, failure.value.file) == ("Mine", "brain")
    assert [call.name for call in traceback.extract_tb(failure.value.__cause__.__traceback__)] == ["tick", "divide"]


@pytest.mark.parametrize(
    ("work", "words"),
    [
        (lambda tick: "done", "must return a Status"),
        (lambda tick: tick.vote(sped=1), "did you mean `speed`"),
        (lambda tick: tick.vote(to=1), "`to`"),
        (lambda tick: tick["notez"], "did you mean `notes`"),
    ],
)
def test_a_mistake_in_a_leaf_is_explained(work, words):
    with pytest.raises(LeafError, match=words):
        agent_doing(work).tick(0.1)


def test_ctrl_c_stays_what_it_is():
    def interrupt(tick):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        agent_doing(interrupt).tick(0.1)


def test_a_tick_that_was_kept_is_useless():
    kept = []
    agent_doing(kept.append).tick(0.1)
    with pytest.raises(RuntimeError, match="only during"):
        kept[0].vote(speed=1)


def test_a_leaf_may_tick_another_agent():
    inner = brain_of({"type": "count_up"}, CountUp).spawn()
    outer = agent_doing(lambda tick: tick.vote(speed=10 * inner.tick(tick.dt).motors["speed"]))
    assert speeds(outer, [True, True]) == [10, 20]


def test_an_arbiter_with_state_takes_and_makes_votes():
    class TakeTurns(Arbiter):
        turn = 0

        def choose(self, tick, ballots, bonus=0.0):
            tick.take(ballots[self.turn % len(ballots)], "to")
            tick.vote(speed=sum(ballot.motors["speed"] for ballot in ballots) + bonus, priority=0.9)
            self.turn += 1

    children = [{"type": "vote", "motors": {"speed": n, "to": [n, n]}} for n in (1, 2)]
    agent = brain_of({"type": "arbitrate", "by": "take_turns", "bonus": 10, "children": children}, TakeTurns).spawn()
    assert [agent.tick(0.1).motors for _ in range(2)] == [{"speed": 13, "to": (n, n)} for n in (1, 2)]
    assert agent.command.priority == 0.9


def test_arguments_are_checked_when_the_brain_loads():
    with pytest.raises(arbitree.FileError, match="did you mean `times`"):
        brain_of({"type": "count_up", "tims": 2}, CountUp)


@pytest.mark.parametrize(
    ("tick", "words"),
    [
        (Leaf.tick, "needs a method tick"),
        (lambda self, tick, range: None, "needs one of the types"),
        (lambda self, tick, name="x": None, "own keys"),
        (lambda self, tick, *, speed=1: None, "ordinary parameter"),
    ],
)
def test_a_class_that_cannot_be_a_leaf_is_explained(tick, words):
    with pytest.raises(TypeError, match=words):
        brain_of({"type": "wait"}, type("Odd", (Leaf,), {"tick": tick}))


def test_an_object_that_is_its_own_agents_context_is_collected():
    body = Spot(Vec2(0, 0))
    body.agent = brain_of({"type": "wait"}).spawn(context=body)
    watcher = weakref.ref(body)
    del body
    gc.collect()
    assert watcher() is None


def test_in_a_crowd_or_a_match_an_exception_names_the_agent():
    class Trip(Leaf):
        def tick(self, tick):
            raise OSError("tripped")

    with pytest.raises(LeafError) as failure:
        brain_of({"type": "trip", "if": "go"}, Trip).crowd(3).tick(0.1, {"go": [False, False, True]})
    assert failure.value.agent == 2

    match = arbitree.Match(["target", {"format": 1, "root": {"type": "trip"}}], leaves=[Trip])
    with pytest.raises(LeafError) as failure:
        match.run()
    assert (failure.value.agent, type(failure.value.__cause__), match.run()["winners"]) == (1, OSError, [0])
