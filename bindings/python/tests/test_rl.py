import math

import gymnasium
import numpy as np
import pytest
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
    check_env(gymnasium.make("arbitree/Tank-v0").unwrapped)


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
