import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import arbitree
from arbitree import InputError, Vec2

ECHO = {
    "format": 1,
    "inputs": {"at": "vec2", "label": "text", "on": "bool", "enemy.hp": "number", "loot": {"list": {"at": "vec2"}}},
    "events": ["alarm"],
    "memory": {"home": [1, 2]},
    "motors": {"at": "vec2", "label": "text", "on": "bool", "hp": "number", "luck": "number"},
    "root": {
        "type": "vote",
        "motors": {
            "at": "at + loot[0].at",
            "label": "label",
            "on": "on || alarm",
            "hp": "enemy.hp",
            "luck": "random()",
        },
    },
}


@pytest.mark.parametrize("at", [(1, 2), [1.0, 2.0], Vec2(1, 2), np.array([1, 2], np.float32), {"x": 1, "y": 2}])
def test_a_vector_may_be_written_in_many_ways(at):
    motors = arbitree.load(ECHO).spawn().tick(0.1, {"at": at, "loot": [{"at": at}]}).motors
    assert motors["at"] == Vec2(2, 4) == 2 * Vec2(1, 2)


def test_inputs_nest_and_last_and_events_do_not():
    agent = arbitree.load(ECHO).spawn()
    first = agent.tick(0.1, {"enemy": {"hp": np.int64(3)}, "label": "Zoë 😀", "on": np.False_}, ["alarm"])
    second = agent.tick(0.1)
    assert (first.motors["on"], second.motors["on"]) == (True, False)
    assert (second.motors["hp"], second.motors["label"], second.status) == (3, "Zoë 😀", "running")


@pytest.mark.parametrize(
    ("arguments", "name"),
    [
        ((1, {"label": "new", "lable": "x"}), "lable"),
        ((1, {"label": "new", "at": (1, 2, 3)}), "at"),
        ((1, {"label": "new", "on": object()}), "on"),
        ((1, {"label": "new", "loot": [{"at": "here"}]}), "loot[0].at"),
        ((1, {"label": "new"}, ["alram"]), "alram"),
        ((float("nan"), {"label": "new"}), "dt"),
    ],
)
def test_a_refusal_names_the_field_and_changes_nothing(arguments, name):
    agent = arbitree.load(ECHO).spawn()
    with pytest.raises(InputError) as refusal:
        agent.tick(*arguments)
    assert (refusal.value.name, agent["label"], agent.time) == (name, "", 0)


def test_an_error_in_a_file_keeps_its_place(examples):
    Path("broken.json").write_bytes('\ufeff{ "format": 1, // note\r\n  "root": { "type": "wiat" }, }'.encode())
    with pytest.raises(arbitree.FileError, match="wait") as refusal:
        arbitree.load(Path("broken.json"))
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.file, error.line, error.column) == ("broken.json", 2, 21)


def test_a_dict_that_holds_itself_is_refused():
    node = {"type": "invert"}
    node["child"] = node
    with pytest.raises(ValueError, match="Circular"):
        arbitree.load({"format": 1, "root": node})


def test_snapshots_and_copies_go_on_alike():
    brain = arbitree.load(ECHO)
    agent = brain.spawn(3)
    agent.tick(0.1)
    agent["home"] = Vec2(5, 6)
    twins = [brain.restore(agent.snapshot()), copy.copy(agent)]
    luck = agent.tick(0.1).motors["luck"]
    assert [(twin.tick(0.1).motors["luck"], twin.memory) for twin in twins] == [(luck, {"home": (5, 6)})] * 2


def test_a_snapshot_of_another_brain_needs_migrating(examples):
    agent = arbitree.load("sentry.json").spawn()
    walk = agent.tick(0.1).start[0]
    with pytest.raises(arbitree.SnapshotError):
        arbitree.load(ECHO).restore(agent.snapshot())
    assert arbitree.load(ECHO).restore(agent.snapshot(), migrate=True).tick(0.1).halt[0].id == walk.id
    agent.migrate(arbitree.load("sentry.json", params={"flee_below": 50}))
    assert [action.id for action in agent.halt().halt] == [walk.id]


def test_why_and_why_not(examples):
    brain = arbitree.load("sentry.json")
    agent = brain.spawn(trace=True)
    agent.tick(0.1, {"hp": 100})
    assert "Patrol" in agent.why("speed")
    assert "enemy.visible" in agent.why_not("Attack")
    with pytest.raises(RuntimeError, match="trace=True"):
        brain.spawn().why()


def test_a_brain_of_a_world_drives_from_percepts():
    inside, outside = (arbitree.Match(["spinner", "target"], time_limit=5) for _ in range(2))
    agent = arbitree.load("spinner").spawn()
    while outside.outcome is None:
        outside.step(1, {0: agent.tick(outside.dt, percept=outside.percept(0)).motors})
    assert inside.run()["stats"][0]["shots"] > 0
    assert outside.outcome["stats"] == inside.outcome["stats"]


def test_a_tanks_message_is_in_the_command_of_its_tick_alone():
    agent = arbitree.load("scout").spawn()
    for _ in range(2):
        sent = agent.tick(0.02, percept={"color": "red", "team": "us"}).sent
        assert [(message["sender"], message["text"]) for message in sent] == [("red", "follow")]
    assert agent.halt().sent == []
