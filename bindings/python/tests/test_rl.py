import json
import math
import pickle

import gymnasium
import numpy as np
import pytest
import supersuit
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test, parallel_seed_test

from arbitree.rl import FEATURES, TankEnv, TankParallelEnv


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"tanks": 3, "opponents": ["sniper"], "scene": "melee"}])
def test_pettingzoo_accepts_it(options):
    parallel_api_test(TankParallelEnv(**options), num_cycles=700)
    parallel_seed_test(lambda: TankParallelEnv(**options))


@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it():
    check_env(gymnasium.make("arbitree/Tank-v0", render_mode=None).unwrapped)


@pytest.mark.parametrize("processes", [0, 2])
def test_supersuit_makes_many_of_it(processes):
    one = supersuit.pettingzoo_env_to_vec_env_v1(TankParallelEnv(time_limit=0.3))
    many = supersuit.concat_vec_envs_v1(one, 2, num_cpus=processes, base_class="gymnasium")
    try:
        observations, _ = many.reset()
        assert observations.shape == (4, len(FEATURES))
        assert not np.array_equal(observations[:2], observations[2:])
        assert [many.step(np.zeros((4, 4), np.float32))[3].all() for _ in range(4)] == [False, False, True, False]
    finally:
        many.close()


def test_a_pickled_environment_goes_on_alike():
    env = TankEnv(["sniper"])
    env.reset(seed=5)
    env.step([1, 0.2, 1, 1])
    twin = pickle.loads(pickle.dumps(env))
    for move in (lambda each: each.step([1, 0, 0, 1]), lambda each: each.reset()):
        assert np.array_equal(move(twin)[0], move(env)[0])
    assert twin.match.ticks == 0


def test_a_picture_shows_each_tank_where_it_is():
    env = gymnasium.make("arbitree/Tank-v0", scene="rooms", render_mode="rgb_array")
    env.reset(seed=1)
    picture, match = env.render(), env.unwrapped.match
    scale = picture.shape[1] / match.scenery["size"][0]
    for tank in match.frame()["tanks"]:
        x, y = (round(part * scale) for part in tank["position"])
        assert tuple(picture[y - 5 : y + 5, x - 5 : x + 5].reshape(-1, 3).max(axis=0)) == (255, 255, 255)
    assert TankParallelEnv().render() is None
    with pytest.raises(ValueError, match="rgb_array"):
        TankEnv(render_mode="ansi")


def episode(env, policy):
    observation, _ = env.reset(seed=1)
    total = 0
    while True:
        observation, reward, terminated, truncated, _ = env.step(policy(dict(zip(FEATURES, observation, strict=True))))
        total += reward
        if terminated or truncated:
            return pytest.approx(total), terminated


def test_observations_suffice_to_win_and_rewards_tell_winning_from_losing():
    def hunt(seen):
        aim = math.atan2(seen["aim_sin"], seen["aim_cos"])
        return [0, 0, 3 * aim, 0.05 - abs(aim)] if seen["enemy_seen"] else [seen["wall_0"] > 0.15, 0.1, 1, -1]

    assert episode(TankEnv(["target"]), hunt) == (2, True)
    assert episode(TankEnv(["sniper"]), lambda seen: np.zeros(4)) == (-2, True)
    assert episode(TankEnv(["target"], time_limit=1), lambda seen: np.zeros(4)) == (0, False)


def test_rays_end_on_the_walls():
    env = TankEnv()
    observation, _ = env.reset(seed=2)
    percept = env.match.percept(0)
    for ray in range(8):
        distance = observation[FEATURES.index(f"wall_{ray}")] * math.hypot(60, 40)
        angle = percept["heading"] + ray * math.pi / 4
        x, y = np.add(percept["position"], (distance * math.cos(angle), distance * math.sin(angle)))
        assert min(x, y, 60 - x, 40 - y) == pytest.approx(0, abs=1e-4)


def test_a_bad_action_is_refused():
    env = TankEnv()
    env.reset()
    with pytest.raises(ValueError, match="four finite numbers"):
        env.step([0, math.nan, 0, 0])


@pytest.fixture
def ambush(tmp_path):
    """Seat 0 starts under the gun of seat 2, which has its back to seat 1."""
    seats = [
        {"brain": "target", "team": "ours", "position": [35, 20], "heading": 0},
        {"brain": "target", "team": "ours", "position": [5, 20], "heading": 0},
        {"brain": "target", "team": "theirs", "position": [30, 20], "heading": 0},
    ]
    scene = tmp_path / "ambush.json"
    scene.write_text(json.dumps({"format": 1, "world": "tank", "size": [60, 40], "seats": seats}))
    return scene


def firing(condition):
    return {"format": 1, "world": "tank", "root": {"type": "vote", "motors": {"fire": condition}}}


def test_a_fallen_learner_waits_for_its_teams_win(ambush):
    env = TankParallelEnv(2, opponents=[firing(True)], scene=ambush)
    env.reset(seed=1)
    totals = dict.fromkeys(env.agents, 0)
    while env.agents:
        avenging = not env.match.info(0)["active"]
        _, rewards, *_ = env.step({"tank_0": np.zeros(4), "tank_1": [0, 0, 0, avenging]})
        totals = {agent: total + rewards[agent] for agent, total in totals.items()}
    assert totals == pytest.approx({"tank_0": -1 + 1, "tank_1": 1 + 1})


@pytest.mark.parametrize(("avenges", "result"), [("time > 10", (-1 + 1, True)), (False, (-1, False))])
def test_a_fallen_learners_teammates_play_on_at_once(ambush, avenges, result):
    env = TankEnv([firing(avenges), firing(True)], scene=ambush)
    assert episode(env, lambda seen: np.zeros(4)) == result
