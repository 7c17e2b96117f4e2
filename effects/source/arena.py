"""The scenery of the combat effects' pictures. The effects light it, so none is baked in."""

from maths import Vec, around
from model import UP, Model
from palette import Paint


def unlit() -> Model:
    return Model(lambda place, normal: 0.75)


def figure() -> Model:
    """A wooden pawn as tall as a person."""
    model = unlit()
    foot = [(0, 30), (8, 30), (9, 24), (16, 19)]
    body = [(70, 12), (100, 15), (128, 23), (138, 21), (144, 7)]
    head = [(149, 7), (153, 12), (160, 15.5), (168, 15.5), (176, 11), (180, 4), (180.5, 0)]
    model.lathe(Vec(), UP, foot + body + head, Paint.WOOD, 16)
    return model


def wall() -> Model:
    """A row of pillars before a wall of blocks, whose straight lines show haze well."""
    model = unlit()
    for row in range(12):
        for column in range(-8, 9):
            shade = model.random.uniform(0.42, 0.56)
            model.light = lambda place, normal: shade
            x, y = column * 130 + row % 2 * 65, row * 62
            corners = [Vec(x + a, y + b, -420) for a, b in ((0, 0), (126, 0), (126, 58), (0, 58))]
            model.face(corners, Paint.ROCK)
    model.light = lambda place, normal: 0.62
    for x in (-690, -230, 230, 690):
        profile = [(0, 46), (24, 46), (25, 38), (36, 30), (740, 27)]
        model.lathe(Vec(x, 0, -370), UP, profile, Paint.ROCK, 10)
    return model


def gun() -> Model:
    """It points along +X, with its muzzle at the origin."""
    model = unlit()
    model.rod(Vec(-45, 0, 0), Vec(), 2, Paint.STEEL)
    model.rod(Vec(-10, 0, 0), Vec(), 3.4, Paint.STEEL)
    model.box(Vec(-42, -1.5, 0), Vec(30, 7, 6), Paint.WOOD)
    model.box(Vec(-72, -1, 0), Vec(32, 10, 6), Paint.STEEL)
    model.box(Vec(-15, 4, 0), Vec(2, 6, 1), Paint.STEEL)
    for outline, paint in (
        (((-70, -6), (-66, -25), (-58, -23), (-61, -6)), Paint.STEEL),
        (((-86, -6), (-91, -20), (-85, -21), (-79, -6)), Paint.WOOD),
        (((-122, 1), (-122, -14), (-88, -5), (-88, 2)), Paint.WOOD),
    ):
        model.block([Vec(x, y, -2) for x, y in outline], Vec(0, 0, 4), paint)
    return model


def pyre() -> Model:
    """A heap of charred rubble."""
    model = Model(lambda place, normal: 0.5)
    jitter = model.random.uniform
    for index in range(14):
        size = jitter(9, 17)
        place = around(index / 14, jitter(35, 62), 3)
        model.rock(place, Vec(size * 1.3, size, size * 1.2), Paint.STEEL, sides=5)
    return model
