"""The tank world for reinforcement learning. It needs `arbitree[rl]`.

An action is four numbers from -1 to 1: drive, turn, turret, and fire if above zero. The reward is damage dealt less
damage taken, in units of a tank's full health, and 1 more for a win or 1 less for a loss. A destroyed tank shares the
result of its team, so its episode lasts as long as the team does.
"""

import os
from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.spaces import Box
from gymnasium.utils.seeding import np_random
from numpy.typing import ArrayLike, NDArray
from pettingzoo import ParallelEnv

from ._native import Brain, Match
from ._observation import FEATURES, observe

__all__ = ["FEATURES", "TankEnv", "TankParallelEnv"]

Path = str | os.PathLike[str]
Numbers = NDArray[np.float32]
Info = dict[str, Any]
Image = NDArray[np.uint8]


class TankParallelEnv(ParallelEnv[str, Numbers, ArrayLike]):
    """A PettingZoo environment: `tanks` learners take the first seats of the scene, and `opponents` the next.

    Each action holds for `ticks_per_step` ticks of 0.02 s. `match` is the Match that is under way.
    """

    metadata = {"name": "arbitree_tank_v0", "render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        tanks: int = 2,
        *,
        opponents: Sequence[Brain | Path] = (),
        scene: Path = "tank/open",
        ticks_per_step: int = 5,
        time_limit: float | None = None,
        record: bool = False,
        render_mode: str | None = None,
    ) -> None:
        if tanks < 1 or ticks_per_step < 1:
            raise ValueError("`tanks` and `ticks_per_step` must be at least 1")
        if render_mode not in (None, "rgb_array"):
            raise ValueError(f'`render_mode` is None or "rgb_array", not {render_mode!r}')
        learners = [{"format": 1, "name": "learner", "world": "tank", "root": {"type": "wait"}}] * tanks
        self.match = Match([*learners, *opponents], scene=scene, time_limit=time_limit, record=record)
        self.render_mode = render_mode
        self.metadata = {**self.metadata, "render_fps": 1 / (ticks_per_step * self.match.dt)}
        self.possible_agents = [f"tank_{seat}" for seat in range(tanks)]
        self.agents = []
        self.observation_spaces = {agent: Box(-1, 1, (len(FEATURES),)) for agent in self.possible_agents}
        self.action_spaces = {agent: Box(-1, 1, (4,)) for agent in self.possible_agents}
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._ticks_per_step = ticks_per_step
        # None until it is seeded, so that copies of an unseeded environment play different matches.
        self._random: np.random.Generator | None = None
        self._balances: dict[str, float] = {}

    def observation_space(self, agent: str) -> gymnasium.Space[Numbers]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> gymnasium.Space[ArrayLike]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Info | None = None) -> tuple[dict[str, Numbers], dict[str, Info]]:
        if seed is not None:
            self._random, _ = np_random(seed)
        self.match.restart(int((self._random or np_random()[0]).integers(2**63)))
        self.agents = self.possible_agents.copy()
        self._balances = dict.fromkeys(self.agents, 0.0)
        observations = {agent: observe(self.match.percept(seat)) for agent, seat in self._seats.items()}
        return observations, {agent: self.match.info(seat)["stats"] for agent, seat in self._seats.items()}

    def step(
        self, actions: Mapping[str, ArrayLike]
    ) -> tuple[dict[str, Numbers], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]]:
        if actions and not self.agents:
            raise gymnasium.error.ResetNeeded("no episode is under way: call reset")
        living = [agent for agent in self.agents if self._is_alive(agent)]
        self.match.step(self._ticks_per_step, {self._seats[agent]: _motors(actions[agent]) for agent in living})
        # With no learner left to act, their teammates play on until the result is known.
        while not any(map(self._is_alive, living)) and any(map(self._can_win, self.agents)) and not self.match.outcome:
            self.match.step(self._ticks_per_step)
        outcome = self.match.outcome
        observations, rewards, terminations, truncations, infos = {}, {}, {}, {}, {}
        for agent in self.agents:
            seat = self._seats[agent]
            percept, info = self.match.percept(seat), self.match.info(seat)
            observations[agent], infos[agent] = observe(percept), info["stats"]
            can_win = self._can_win(agent)
            truncations[agent] = can_win and outcome is not None and outcome["reason"] == "time_limit"
            terminations[agent] = not can_win or (outcome is not None and not truncations[agent])
            balance = (info["stats"]["damage_dealt"] - info["stats"]["damage_taken"]) / percept["rules"]["hp"]
            if terminations[agent]:
                balance += 1 if outcome is not None and seat in outcome["winners"] else -1
            rewards[agent], self._balances[agent] = balance - self._balances[agent], balance
        self.agents = [agent for agent in self.agents if not (terminations[agent] or truncations[agent])]
        return observations, rewards, terminations, truncations, infos

    def render(self) -> Image | None:
        """The arena from above as rows of RGB pixels, if `render_mode` is "rgb_array"."""
        if self.render_mode is None:
            return None
        from ._picture import draw  # Only this needs Pillow.

        return draw(self.match.scenery, self.match.frame())

    def _is_alive(self, agent: str) -> bool:
        return bool(self.match.info(self._seats[agent])["active"])

    def _can_win(self, agent: str) -> bool:
        """Whether the tank or one of its team is still on the field."""
        info = self.match.info(self._seats[agent])
        if info["active"] or not info["team"]:
            return bool(info["active"])
        return any(tank["team"] == info["team"] for tank in self.match.frame()["tanks"])


class TankEnv(gymnasium.Env[Numbers, ArrayLike]):
    """A Gymnasium environment: one learner against brains. Other keywords are those of TankParallelEnv."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, opponents: Sequence[Brain | Path] = ("rookie",), **options: Any) -> None:
        if isinstance(opponents, str):
            raise TypeError(f"`opponents` is a list, such as [{opponents!r}]")
        self._arena = TankParallelEnv(1, opponents=opponents, **options)
        self._agent = self._arena.possible_agents[0]
        self.match = self._arena.match
        self.render_mode = self._arena.render_mode
        self.metadata = {**self.metadata, "render_fps": self._arena.metadata["render_fps"]}
        self.observation_space = self._arena.observation_space(self._agent)
        self.action_space = self._arena.action_space(self._agent)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Numbers, Info]:
        super().reset(seed=seed)
        observations, infos = self._arena.reset(int(self.np_random.integers(2**63)))
        return observations[self._agent], infos[self._agent]

    def step(self, action: ArrayLike) -> tuple[Numbers, float, bool, bool, Info]:
        agent = self._agent
        observations, rewards, terminations, truncations, infos = self._arena.step({agent: action})
        return observations[agent], rewards[agent], terminations[agent], truncations[agent], infos[agent]

    def render(self) -> Any:
        return self._arena.render()


def _motors(action: ArrayLike) -> dict[str, Any]:
    numbers = np.asarray(action, dtype=np.float64)
    if numbers.shape != (4,) or not np.isfinite(numbers).all():
        raise ValueError(f"an action is four finite numbers, not {action!r}")
    drive, turn, turret, fire = numbers.tolist()
    return {"drive": drive, "turn": turn, "turret": turret, "fire": fire > 0}


gymnasium.register("arbitree/Tank-v0", entry_point="arbitree.rl:TankEnv")
