"""Meshes that the effects themselves draw, emit from or collide with."""

from maths import Vec, around, ease
from model import UP, Model, daylight
from palette import Paint


def chunk() -> Model:
    """Evenly lit, since it tumbles and `mesh_shading` lights it."""
    model = Model(lambda place, normal: 0.8)
    model.rock(Vec(), Vec(0.6, 0.4, 0.45), Paint.ROCK, sides=4)
    return model


def plank() -> Model:
    model = Model(lambda place, normal: 0.6)
    model.box(Vec(), Vec(1, 0.07, 0.24), Paint.WOOD)
    return model


def hoop() -> Model:
    """The portal's rim: a thin torus about Z, of radius 80."""
    model = Model(lambda place, normal: 0)
    rings = []
    for step in range(33):
        spoke = around(step / 32, 1)
        section = [around(side / 3, 2) for side in range(3)]
        rings.append(
            [Vec(spoke.x * (80 + point.x), spoke.z * (80 + point.x), point.z) for point in section]
        )
    model.skin(rings, Paint.ARCANE)
    return model


def ledges() -> Model:
    """The rocks in the waterfall's way. None touches another, as a distance grid needs."""
    model = Model(shaded_gorge)
    for centre, radii in (
        (Vec(-24, 142, -22), Vec(31, 22, 36)),
        (Vec(34, 92, -10), Vec(34, 24, 42)),
        (Vec(-42, 48, 8), Vec(40, 28, 46)),
        (Vec(52, 8, 44), Vec(32, 24, 30)),
    ):
        model.rock(centre, radii, Paint.ROCK, sides=8)
    return model


def shaded_gorge(place: Vec, normal: Vec) -> float:
    """Daylight that fades into the depths and to either side."""
    return (
        daylight(place, normal)
        * (0.55 + 0.45 * ease(-90, 10, place.z + place.y * 0.2))
        * ease(420, 60, abs(place.x))
    )


def rocket() -> Model:
    """It points along +X, from its nozzle at the origin."""
    model = Model(lambda place, normal: 0.55 + 0.45 * normal.dot(Vec(0.3, 0.5, 0.8)))
    ahead = Vec(1, 0, 0)
    model.lathe(Vec(), ahead, [(0, 0), (0, 6), (8, 4)], Paint.STEEL)
    model.lathe(Vec(), ahead, [(8, 0), (8, 6), (22, 8.5), (50, 9)], Paint.WHITE)
    model.lathe(Vec(), ahead, [(50, 9), (55, 9)], Paint.RED)
    model.lathe(Vec(), ahead, [(55, 9), (72, 8.2)], Paint.WHITE)
    model.lathe(Vec(), ahead, [(72, 8.2), (84, 6), (94, 2.8), (99, 0)], Paint.RED)
    for out in (UP, UP * -1, Vec(0, 0, 1), Vec(0, 0, -1)):
        side = out.cross(ahead)
        outline = [
            ahead * along + out * reach - side * 0.6
            for along, reach in ((11, 6), (2, 23), (13, 22), (34, 8))
        ]
        model.block(outline, side * 1.2, Paint.RED)
    return model
