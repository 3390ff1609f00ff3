import sys
import threading

import numpy as np
import pytest

import arbitree


def test_a_crowd_decides_as_its_agents_would_alone(bindings):
    brain = arbitree.load(bindings / "parity/brain.json")
    crowd, agents, rng = brain.crowd(12, seed=5), [brain.spawn(5 + i) for i in range(12)], np.random.default_rng(0)
    rare = {"enemy.name": "orc", "loot": [{"position": [3, 4], "worth": 9}]}
    for index in range(12):
        crowd.set(index, rare)
    seen = set()
    for _ in range(60):
        inputs = {
            "hp": rng.integers(100, size=12),
            "position": rng.random((2, 12)).T,
            "wind": rng.random((12, 3), np.float32),
            "enemy.visible": rng.random(12) < 0.5,
        }
        alarm = rng.random(12) < 0.1
        commands = crowd.tick(0.1, inputs, {"alarm": alarm})
        for index, agent in enumerate(agents):
            own = agent.tick(
                0.1, {name: rows[index] for name, rows in inputs.items()} | rare, ["alarm"] * int(alarm[index])
            )
            voted = {name: rows[index] for name, rows in commands.motors.items() if commands.voted[name][index]}
            np.testing.assert_equal(voted, own.motors)
            assert commands.running[index] == (own.status == "running")
            assert [action for whose, action in commands.start if whose == index] == own.start
            assert [action for whose, action in commands.halt if whose == index] == own.halt
            for action in own.start:
                returns = {"gold": index} if action.name == "dig" else None
                agent.finish(action.id, returns=returns)
                crowd.finish(index, action.id, returns=returns)
            seen |= voted.keys()
    assert seen == brain.motors.keys()
    assert crowd["purse"].tolist() == [agent["purse"] for agent in agents] != [0] * 12
    assert brain.restore(crowd.snapshot(3)).memory == agents[3].memory


@pytest.mark.parametrize("inputs", [{"hp": np.zeros(4)}, {"hp": np.zeros((3, 2))}, {"hp": ["a", "b", "c"]}, {"hpp": 1}])
def test_a_wrong_array_is_refused_by_name(examples, inputs):
    with pytest.raises(arbitree.InputError, match="hp"):
        arbitree.load("sentry.json").crowd(3).tick(0.1, inputs)


def test_sizes_at_the_edges(examples):
    brain = arbitree.load("sentry.json")
    assert brain.crowd(0).tick(0.1, {"hp": []}).motors["speed"].shape == (0,)
    with pytest.raises(IndexError):
        brain.crowd(3).finish(3, 1)
    with pytest.raises(ValueError, match="at most"):
        brain.crowd(10**12)


def test_another_thread_runs_during_a_tick():
    crowd = arbitree.load({"format": 1, "root": {"type": "wait"}}).crowd(100_000)
    crowd.tick(0.1)
    go, ran = threading.Event(), threading.Event()
    thread = threading.Thread(target=lambda: go.wait() and ran.set())
    interval = sys.getswitchinterval()
    # With this interval the other thread gets the GIL only if it is given up.
    sys.setswitchinterval(1000)
    try:
        thread.start()
        go.set()
        assert any(crowd.tick(0.1) and ran.is_set() for _ in range(200))
    finally:
        sys.setswitchinterval(interval)
        thread.join()
