import multiprocessing
import pickle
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


WALKER = {
    "format": 1,
    "inputs": {"goal": "vec2", "tired": "bool"},
    "memory": {"luck": 0, "steps": 0},
    "actions": {"walk": {"args": {"to": "vec2"}, "live": ["to"], "returns": {"steps": "number"}}, "sit": {}},
    "root": {
        "type": "decide",
        "test": "tired",
        "then": {"type": "sit"},
        "else": {
            "type": "sequence",
            "children": [
                {"type": "set", "memory": {"luck": "random()"}},
                {"type": "walk", "to": "goal", "into": {"steps": "steps"}},
            ],
        },
    },
}


def test_actions_come_and_go_as_columns():
    crowd, goals = arbitree.load(WALKER).crowd(3000), np.arange(6000.0).reshape(3000, 2)
    walks = crowd.tick(0.1, {"goal": goals}).started["walk"]
    np.testing.assert_equal((walks.agents, walks.ids, walks.args), (np.arange(3000), np.ones(3000), {"to": goals}))

    goals[::2] += 0.5
    commands = pickle.loads(pickle.dumps(crowd.tick(0.1, {"goal": goals, "tired": walks.agents < 10})))
    assert commands.halted["walk"].agents.tolist() == commands.started["sit"].agents.tolist() == list(range(10))
    np.testing.assert_equal(commands.updated["walk"].args["to"], goals[10::2])
    assert commands.update[0] == (10, arbitree.Action(1, "walk", {"to": arbitree.Vec2(20.5, 21.5)}))

    with pytest.raises(arbitree.InputError, match="call of its own"):
        crowd.finish([9, 10], [2, 1], returns={"steps": 1})
    assert {name: len(open.ids) for name, open in crowd.open_actions.items()} == {"sit": 10, "walk": 2990}
    crowd.finish(walks.agents, walks.ids, walks.agents % 2 == 0, {"steps": walks.agents})
    succeeded = crowd.tick(0.1).succeeded
    assert np.flatnonzero(succeeded).tolist() == list(range(10, 3000, 2))
    np.testing.assert_equal(crowd["steps"], np.where(succeeded, walks.agents, 0))


def test_agents_are_spawned_halted_and_removed():
    brain = arbitree.load(WALKER)
    crowd, whole = brain.crowd(4, seed=9), brain.crowd(7, seed=9)
    assert crowd.spawn(2).tolist() == [4, 5]
    crowd.trace([1, 4])
    crowd.tick(0.1, {"tired": np.arange(6) == 4})
    whole.tick(0.1, {"tired": np.arange(7) == 4})
    assert [index for index, _ in crowd.halt(5).halt] == [5]
    assert [(index, action.name) for index, action in crowd.remove([3, 1, 3]).halt] == [(1, "walk"), (3, "walk")]
    np.testing.assert_equal(crowd["luck"], np.delete(whole["luck"][:6], [1, 3]))

    assert "sit" in crowd.why(2) and "tired" in crowd.why_not(2, "walk")
    with pytest.raises(RuntimeError, match=r"crowd.trace\(1\)"):
        crowd.why(1)
    crowd.trace(2, False)
    with pytest.raises(RuntimeError):
        crowd.why(2)

    crowd = brain.restore_crowd(crowd.snapshot())
    crowd.spawn()
    crowd.tick(0.1)
    assert crowd["luck"][-1] == whole["luck"][6]


@pytest.mark.parametrize("agents", [3, -1, [0, 3], [True, False], [0.5], [[0]]])
def test_agents_that_are_not_there_are_refused(agents):
    crowd = arbitree.load(WALKER).crowd(3)
    with pytest.raises(IndexError):
        crowd.remove(agents)
    assert len(crowd) == 3


def test_a_crowd_is_migrated_live_or_from_its_snapshot():
    crowd, edited = arbitree.load(WALKER).crowd(2), arbitree.load(WALKER | {"root": {"type": "sit"}})
    crowd.tick(0.1)
    saved, luck = crowd.snapshot(), crowd["luck"]
    with pytest.raises(arbitree.SnapshotError, match="migrate"):
        edited.restore_crowd(saved)
    crowd.migrate(edited)
    for moved in (crowd, edited.restore_crowd(saved, migrate=True)):
        commands = moved.tick(0.1)
        assert (list(commands.halted), list(commands.started), list(moved["luck"])) == (["walk"], ["sit"], list(luck))


def test_a_stored_crowd_still_opens_and_a_damaged_one_is_refused(bindings):
    brain, saved = arbitree.load(WALKER), (bindings / "python/tests/fixtures/walkers.crowd").read_bytes()
    crowd = brain.restore_crowd(saved)
    assert (crowd["goal"].tolist(), crowd.open_actions["walk"].agents.tolist()) == ([[1, 2], [3, 4]], [0, 1])
    for damaged, words in [
        (saved[:-1], "damaged"),
        (saved + b"\n", "damaged"),
        (saved[:-20] + b"x" + saved[-19:], "damaged"),
        (saved.replace(b"crowd\n\x01", b"crowd\n\x02"), "update arbitree"),
        (crowd.snapshot(0), "not a snapshot of a crowd"),
    ]:
        with pytest.raises(arbitree.SnapshotError, match=words):
            brain.restore_crowd(damaged)


def luck_on(threads):
    crowd = arbitree.load(WALKER).crowd(3000, threads=threads)
    crowd.trace(2999)
    crowd.tick(0.1, {"tired": np.arange(3000) % 3 == 0})
    return crowd["luck"].tolist(), crowd.why(2999)


def test_the_number_of_threads_changes_nothing():
    assert luck_on(1) == luck_on(2) == luck_on(None)
    with pytest.raises(ValueError):
        luck_on(0)


@pytest.mark.skipif(sys.platform != "linux", reason="only there is forking safe")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_has_threads_of_its_own():
    before_the_fork = luck_on(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(luck_on, [2]).get(timeout=120) == before_the_fork
