"""A tank's percept as numbers from -1 to 1. Points are complex numbers here, so that turning is a product."""

import cmath
from typing import Any

import numpy as np
from numpy.typing import NDArray

_RAYS = 8
_OTHER = ("seen", "ahead", "right", "speed_ahead", "speed_right")

FEATURES = (
    *("x", "y", "heading_cos", "heading_sin", "turret_cos", "turret_sin", "speed", "hp", "reload", "bumped"),
    *("hit_cos", "hit_sin", "aim_cos", "aim_sin", "enemy_hp"),
    *(f"{other}_{part}" for other in ("enemy", "teammate", "bullet") for part in _OTHER),
    *(f"wall_{ray}" for ray in range(_RAYS)),
)
"""The name of each number. `aim` is the enemy's bearing from the turret; other bearings are from the hull."""


def observe(percept: dict[str, Any]) -> NDArray[np.float32]:
    rules, (width, height) = percept["rules"], percept["arena_size"]
    position, reach = complex(*percept["position"]), abs(complex(width, height))
    hull, turret = cmath.rect(1, percept["heading"]), cmath.rect(1, percept["turret_heading"])
    hit = cmath.rect(percept["hit"], percept["hit_from"]) / hull
    aim, enemy_hp = 0j, 0.0
    if percept["enemies"]:
        enemy = percept["enemies"][0]
        aim = cmath.rect(1, cmath.phase(complex(*enemy["position"]) - position)) / turret
        enemy_hp = enemy["hp"] / rules["hp"]

    def nearest(others: list[dict[str, Any]], top_speed: float) -> tuple[float, ...]:
        if not others:
            return (0.0,) * len(_OTHER)
        other = min(others, key=lambda other: abs(complex(*other["position"]) - position))
        offset = (complex(*other["position"]) - position) / hull / reach
        velocity = complex(*other["velocity"]) / hull / top_speed
        return 1.0, offset.real, offset.imag, velocity.real, velocity.imag

    numbers = [
        *(2 * position.real / width - 1, 2 * position.imag / height - 1),
        *(hull.real, hull.imag, (turret / hull).real, (turret / hull).imag),
        *(percept["speed"] / rules["speed"], percept["hp"] / rules["hp"], percept["reload_left"] / rules["reload"]),
        *(percept["bumped"], hit.real, hit.imag, aim.real, aim.imag, enemy_hp),
        *nearest(percept["enemies"], rules["speed"]),
        *nearest(percept["teammates"], rules["speed"]),
        *nearest(percept["bullets"], rules["bullet_speed"]),
        *_wall_distances(percept["walls"], position, hull) / reach,
    ]
    return np.array(numbers, dtype=np.float32).clip(-1, 1)


def _wall_distances(walls: list[dict[str, Any]], position: complex, hull: complex) -> NDArray[np.float64]:
    """Along rays that start straight ahead and go round to the right."""
    rays = hull * np.exp(2j * np.pi * np.arange(_RAYS) / _RAYS)[:, np.newaxis]
    # Each wall as each ray sees it, lying along the real axis.
    start, end = ((np.array([complex(*wall[key]) for wall in walls]) - position) / rays for key in ("from", "to"))
    crosses = (start.imag * end.imag <= 0) & (start.imag != end.imag)
    distance = (start.real * end.imag - end.real * start.imag) / np.where(crosses, end.imag - start.imag, 1)
    nearest: NDArray[np.float64] = np.where(crosses & (distance >= 0), distance, np.inf).min(axis=1, initial=np.inf)
    return nearest
