"""A frame of the tank world as pixels. Points are complex numbers here, so that turning is a product."""

import cmath
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw

_LONGER_SIDE = 640
_HULL = (1 + 0.75j, -1 + 0.75j, -1 - 0.75j, 1 - 0.75j)


def draw(scenery: dict[str, Any], frame: dict[str, Any]) -> NDArray[np.uint8]:
    scale, radius = _LONGER_SIDE / max(scenery["size"]), scenery["tank_radius"]
    # Video encoders need even sides.
    width, height = (2 * max(1, round(side * scale / 2)) for side in scenery["size"])
    image = Image.new("RGB", (width, height), "#20242c")
    pen = ImageDraw.Draw(image)

    def pixels(*points: complex) -> list[tuple[float, float]]:
        return [(point.real * scale, point.imag * scale) for point in points]

    for wall in scenery["walls"]:
        pen.line(pixels(complex(*wall["from"]), complex(*wall["to"])), "#9aa3b2", 3)
    for tank in frame["tanks"]:
        centre, hull = complex(*tank["position"]), cmath.rect(0.8 * radius, tank["heading"])
        pen.polygon(pixels(*(centre + corner * hull for corner in _HULL)), _color(tank["color"]))
        pen.line(pixels(centre, centre + cmath.rect(1.5 * radius, tank["turret"])), "white", 3)
        bar = centre - radius * (1 + 1.6j)
        pen.line(pixels(bar, bar + 2 * radius * tank["hp"] / scenery["max_hp"]), "#6fdc8c", 2)
    for bullet in frame["bullets"]:
        tip = complex(*bullet["position"])
        pen.line(pixels(tip, tip - 0.6 * complex(*bullet["direction"])), "#ffd166", 3)
    return np.array(image)


def _color(name: str) -> tuple[int, ...]:
    """A scene may give a tank any label as its colour."""
    try:
        return ImageColor.getrgb(name)
    except ValueError:
        return ImageColor.getrgb("silver")
