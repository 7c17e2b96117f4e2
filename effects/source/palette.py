"""One texture colours every mesh: a row for each paint, from shadow on the left to light."""

from enum import Enum

from maths import Colour, ramp


class Paint(Enum):
    FIRELIT_STONE = ((0.025, 0.028, 0.045), (0.25, 0.13, 0.08), (0.85, 0.45, 0.18))
    CHARCOAL = ((0.015, 0.012, 0.012), (0.05, 0.035, 0.03), (0.13, 0.06, 0.035), (0.9, 0.3, 0.04))
    WOOD = ((0.04, 0.03, 0.035), (0.27, 0.17, 0.1), (0.7, 0.5, 0.3))
    ROCK = ((0.02, 0.035, 0.05), (0.14, 0.19, 0.22), (0.44, 0.45, 0.42))
    MOSS = ((0.02, 0.05, 0.05), (0.11, 0.23, 0.12), (0.36, 0.5, 0.2))
    STEEL = ((0.02, 0.024, 0.035), (0.15, 0.17, 0.21), (0.62, 0.6, 0.58))
    RED = ((0.07, 0.01, 0.025), (0.5, 0.05, 0.06), (1, 0.3, 0.2))
    TEAL = ((0.01, 0.03, 0.04), (0.04, 0.2, 0.23), (0.3, 0.58, 0.56))
    WHITE = ((0.17, 0.2, 0.33), (0.65, 0.63, 0.68), (1, 0.95, 0.88))
    SNOW = ((0.08, 0.11, 0.23), (0.25, 0.33, 0.53), (0.55, 0.64, 0.82), (1, 0.85, 0.66))
    PINE = ((0.015, 0.03, 0.06), (0.04, 0.1, 0.14), (0.12, 0.22, 0.26))
    LAMP = ((0.9, 0.45, 0.1), (1, 0.78, 0.4), (1, 0.97, 0.85))
    ARCANE = ((0.015, 0.015, 0.035), (0.13, 0.11, 0.27), (0.3, 0.42, 0.8), (0.6, 0.95, 1))
    RIVER = ((0.02, 0.08, 0.1), (0.1, 0.36, 0.43), (0.3, 0.62, 0.7))
    FIELD = ((0.04, 0.05, 0.04), (0.2, 0.2, 0.1), (0.52, 0.45, 0.24))


PAINTS = list(Paint)
ROWS = 16


def palette(x: float, y: float) -> Colour:
    row = int((y + 1) / 2 * ROWS)
    return ramp(PAINTS[min(row, len(PAINTS) - 1)].value, (x + 1) / 2)


def place_of(paint: Paint, light: float) -> tuple[float, float]:
    """The texture coordinates of a paint under so much light."""
    return light, (PAINTS.index(paint) + 0.5) / ROWS
