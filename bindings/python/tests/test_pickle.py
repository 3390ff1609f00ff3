import copy
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from types import SimpleNamespace

import pytest

import arbitree

COUNTING = {"format": 1, "world": "tank", "root": {"type": "count"}}


class Count(arbitree.Leaf):
    ticks = 0

    def tick(self, tick):
        self.ticks += 1
        tick.vote(drive=self.ticks / 100, turn=tick.random())


def again(thing):
    return pickle.loads(pickle.dumps(thing))


def test_a_brain_takes_its_files_and_params_to_another_process(examples):
    Path("main.json").write_text('{"format": 1, "include": ["part.json"], "root": {"type": "wait"}}')
    Path("part.json").write_text('{"format": 1, "params": {"nerve": 1, "home": [0, 0]}}')
    brain = arbitree.load("main.json", params={"nerve": 0.1 + 0.2, "home": (3, 4)})
    Path("main.json").unlink()
    Path("part.json").unlink()
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        returned = pool.submit(copy.deepcopy, brain).result(timeout=120)
    assert (returned.name, returned.params) == ("main", {"nerve": 0.1 + 0.2, "home": (3, 4)})
    assert returned.restore(brain.spawn().snapshot()).time == 0


@pytest.mark.parametrize("duplicate", [again, copy.deepcopy])
def test_an_agent_goes_on_alike_with_its_leaves_percept_and_context(duplicate):
    body = SimpleNamespace()
    body.agent = arbitree.load(COUNTING, leaves=[Count]).spawn(3, context=body, trace=True)
    body.agent.tick(0.02, percept=arbitree.Match(["rookie", "target"]).percept(0))
    twin = duplicate(body.agent)
    assert twin.context.agent is twin
    assert twin.tick(0.02).motors == body.agent.tick(0.02).motors
    assert (twin["position"], twin.why()) == (body.agent["position"], body.agent.why())


@pytest.mark.parametrize("name", ["champion", "hunter"])
def test_an_agent_that_has_never_ticked(name):
    assert again(arbitree.load(name).spawn()).time == 0


def test_a_crowd_goes_on_alike():
    crowd = arbitree.load(
        {"format": 1, "motors": {"drive": "number", "turn": "number"}, "root": {"type": "count"}}, leaves=[Count]
    ).crowd(3)
    crowd.tick(0.1)
    twin, own = again(crowd).tick(0.1).motors, crowd.tick(0.1).motors
    assert (list(twin["turn"]), list(twin["drive"])) == (list(own["turn"]), [0.02] * 3)


def test_a_match_goes_on_alike_and_keeps_its_recording(tmp_path):
    match = arbitree.Match([arbitree.load(COUNTING, leaves=[Count]), "rookie"], seed=4, time_limit=3, record=True)
    match.step(20, {1: {"drive": 1}})
    twin = again(match)
    assert twin.run() == match.run()
    twin.save_replay(tmp_path / "twin.replay")
    match.save_replay(tmp_path / "own.replay")
    assert (tmp_path / "twin.replay").read_bytes() == (tmp_path / "own.replay").read_bytes()


def test_a_match_with_two_classes_of_one_name_is_refused():
    other = type("Count", (Count,), {})
    match = arbitree.Match([arbitree.load(COUNTING, leaves=[leaf]) for leaf in (Count, other)])
    with pytest.raises(pickle.PicklingError, match="`count`"):
        pickle.dumps(match)
