"""HunterAI's agent loop, with a brain as the agent program. Run it with: python hunter_loop.py [BRAIN]

An agent is an architecture (its sensors and actuators) and a program that maps percepts to actions. A simulator steps
agents in an environment. Only `Program` knows of arbitree: the rest stands for your own game.
"""

import sys
from dataclasses import dataclass
from typing import Any

import arbitree

Cell = tuple[int, int]
AHEAD = {0: (0, -1), 90: (1, 0), 180: (0, 1), 270: (-1, 0)}


@dataclass
class Environment:
    size: int
    monsters: set[Cell]
    hunter: Cell
    rotation: int = 0

    def cell(self, ahead: int, right: int = 0) -> Cell:
        """The cell that lies so far from the hunter."""
        (x, y), (dx, dy) = self.hunter, AHEAD[self.rotation]
        return x + ahead * dx - right * dy, y + ahead * dy + right * dx

    def holds(self, cell: Cell) -> bool:
        return all(0 <= part < self.size for part in cell)


class Architecture:
    """Sees a cone, and moves, turns and shoots."""

    vision = 3
    range = 3

    def perceive(self, world: Environment) -> dict[str, Any]:
        cone = [world.cell(ahead, right) for ahead in range(self.vision + 1) for right in range(-ahead, ahead + 1)]
        return {
            "Vision": [{"Position": at, "Content": int(at in world.monsters)} for at in cone if world.holds(at)],
            "MonsterCount": len(world.monsters),
            "MapSize": (world.size, world.size),
            "HunterPosition": world.hunter,
            "HunterRotation": world.rotation,
            "HunterProjectileDistance": self.range,
        }

    def act(self, world: Environment, action: str) -> None:
        if action == "move_forward" and world.holds(world.cell(1)) and world.cell(1) not in world.monsters:
            world.hunter = world.cell(1)
        elif action in ("rotate_left", "rotate_right"):
            world.rotation = (world.rotation + (90 if action == "rotate_right" else -90)) % 360
        elif action == "shoot":
            in_line = [world.cell(ahead) for ahead in range(1, self.range + 1) if world.cell(ahead) in world.monsters]
            world.monsters.difference_update(in_line[:1])


class Program:
    """Maps percepts to actions. What it has seen stays inside the brain's leaves."""

    def __init__(self, brain: str) -> None:
        self.mind = arbitree.load(brain).spawn()

    def process(self, percept: dict[str, Any]) -> str:
        return str(self.mind.tick(0.25, percept=percept).motors.get("action", ""))


@dataclass
class Agent:
    program: Program
    architecture: Architecture

    def step(self, world: Environment) -> None:
        self.architecture.act(world, self.program.process(self.architecture.perceive(world)))


@dataclass
class Simulator:
    environment: Environment
    agents: list[Agent]
    time: int = 0

    def step(self) -> None:
        for agent in self.agents:
            agent.step(self.environment)
        self.time += 1


if __name__ == "__main__":
    field = Environment(size=10, monsters={(0, 0), (8, 2), (3, 9)}, hunter=(5, 5))
    simulator = Simulator(field, [Agent(Program(sys.argv[1] if len(sys.argv) > 1 else "hunter"), Architecture())])
    while field.monsters and simulator.time < 200:
        simulator.step()
        print(f"step {simulator.time}: at {field.hunter}, facing {field.rotation}, {len(field.monsters)} left")
