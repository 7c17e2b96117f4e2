"""The tornado's funnel, and the flow of air that winds up it. Both follow one bent spine."""

import math

from maths import Vec, around
from model import Model
from palette import Paint

HEIGHT = 400


def spine(height: float) -> Vec:
    share = height / HEIGHT
    return Vec(60 * share - 30 * math.sin(share * 5.6), height, 0)


def funnel() -> Model:
    model = Model(lambda place, normal: 0)
    rings = []
    for level in range(15):
        share = level / 14
        radius = 9 + 30 * share + 75 * share**5
        rings.append([spine(share * HEIGHT) + around(side / 10, radius) for side in range(10)])
    model.skin(rings, Paint.ROCK)
    return model


def flow(place: Vec) -> Vec:
    out = place - spine(place.y)
    climb = (spine(place.y + 1) - spine(place.y - 1)) * 35
    spin = 6.5 - 4.2 * place.y / HEIGHT
    # Particles lag behind the air and so drift outwards; the inflow makes up for that.
    return Vec(out.z, 0, -out.x) * spin - out * (spin * spin / 22) + climb


def field() -> bytes:
    """The flow as an FGA file. It is linear across the funnel, so few points do."""
    across, up, reach, top = 3, 17, 240, HEIGHT + 80
    # The box reaches half a cell beyond the outermost vectors.
    side, rim = reach + reach // (across - 1), top // (up - 1) // 2
    lines = [f"{across},{up},{across},", f"{-side},{-rim},{-side},", f"{side},{top + rim},{side},"]
    for z in range(across):
        for y in range(up):
            for x in range(across):
                air = flow(Vec((x - 1) * reach, y * top / (up - 1), (z - 1) * reach))
                lines.append(f"{round(air.x)},{round(air.y)},{round(air.z)},")
    return "\n".join([*lines, ""]).encode()
