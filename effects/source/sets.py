"""The scenery of the gallery's pictures, one mesh for each."""

import math

from maths import Colour, Vec, around, bell, clamp, ease, noise, rough
from model import UP, Model, daylight, lamplight
from palette import Paint
from props import shaded_gorge

SNOWFIELD = Vec(700, 120, 700)


def hearth() -> Model:
    model = Model(lamplight(Vec(0, 34, 0), 95, 0.3))
    jitter = model.random.uniform
    for index in range(15):
        radii = Vec(jitter(11, 15), jitter(8, 11), jitter(11, 14))
        model.rock(around(index / 15, jitter(60, 65), 4), radii, Paint.FIRELIT_STONE)
    for _ in range(26):
        size = jitter(1.5, 4)
        model.rock(
            around(jitter(0, 1), jitter(85, 190)),
            Vec(size * 1.3, size, size),
            Paint.FIRELIT_STONE,
            sides=4,
        )
    model.rod(Vec(-175, 12, -20), Vec(-85, 12, -115), 13, Paint.FIRELIT_STONE, 9, 4)
    model.rod(Vec(95, 12, -110), Vec(180, 12, -30), 13, Paint.FIRELIT_STONE, 9, 4)
    model.light = lambda place, normal: (
        0.12
        + 0.15 * normal.y
        + bell((place - UP * 14).length(), 36)
        * (0.7 + 0.6 * noise(place.x / 4, place.y / 4, place.z / 4))
    )
    for index in range(7):
        turn = index / 7 + 0.03
        model.rod(
            around(turn, 47, 3),
            around(turn + 0.2, 7, jitter(34, 46)),
            jitter(4.5, 6),
            Paint.CHARCOAL,
            6,
            7,
        )
    for _ in range(30):
        model.rock(around(jitter(0, 1), jitter(4, 40), 1), Vec(6, 4, 6), Paint.CHARCOAL, sides=4)
    return model


def quarry() -> Model:
    model = Model(lamplight(Vec(0, 90, 0), 300, 0.35))
    jitter = model.random.uniform
    for x in range(-1100, 1101, 170):
        model.rock(
            Vec(x, 0, jitter(-1150, -950)),
            Vec(jitter(150, 230), jitter(30, 70) + abs(x) / 10, 140),
            Paint.STEEL,
            sides=5,
        )
    for index in range(44):
        size = jitter(3, 9) if index % 5 else jitter(14, 28)
        model.rock(
            around(jitter(0, 1), jitter(190, 480)),
            Vec(size * 1.4, size, size * 1.2),
            Paint.STEEL,
            sides=5,
        )
    return model


def street() -> Model:
    model = Model(lamplight(Vec(-52, 190, 10), 260, 0.25))
    post = [(0, 9), (6, 9), (10, 5.5), (42, 5), (46, 2.8), (200, 2.2), (204, 0)]
    model.lathe(Vec(-105, 0, -20), UP, post, Paint.STEEL, 8)
    model.rod(Vec(-105, 196, -20), Vec(-62, 204, -10), 1.8, Paint.STEEL)
    model.lathe(Vec(-62, 188, -10), UP, [(0, 16), (8, 9), (12, 3), (17, 2)], Paint.STEEL)
    model.box(Vec(-30, 34, -10), Vec(96, 4, 34), Paint.WOOD)
    for x in (-68, 8):
        model.box(Vec(x, 16, -10), Vec(5, 32, 28), Paint.STEEL)
    # The parasol is the cap of the sphere that the rain collides with.
    cap = [
        (54 * math.cos(angle), 54 * math.sin(angle)) for angle in (1.45, 1.15, 0.85, 0.55, 0.28, 0)
    ]
    model.lathe(Vec(92, 92, 0), UP, cap, Paint.RED, 12)
    model.lathe(
        Vec(92, 0, 0), UP, [(0, 14), (4, 13), (6, 1.4), (153, 1.2), (155, 0)], Paint.STEEL, 8
    )
    model.lathe(Vec(92, 44, 0), UP, [(0, 0), (0, 27), (2.5, 27), (2.5, 0)], Paint.WOOD, 14)
    model.light = lambda place, normal: 1
    model.lathe(Vec(-62, 182, -10), UP, [(0, 0), (2, 6), (6, 9)], Paint.LAMP)
    return model


def gorge() -> Model:
    model = Model(shaded_gorge)
    jitter = model.random.uniform
    for level in range(5):
        for column in range(-5, 6):
            x = column * 62 + jitter(-12, 12)
            is_channel = abs(column) < 1.5
            z = (
                -88 - 4 * level
                if is_channel
                else -92 + 24 * abs(column) - 12 * level + jitter(-12, 12)
            )
            radii = Vec(jitter(44, 62), 42 if is_channel else jitter(42, 60), 48)
            y = 4 + level * 46 if is_channel else 8 + level * 54 + jitter(-16, 16)
            model.rock(Vec(x, y, z), radii, Paint.ROCK, None if is_channel else Paint.MOSS, 6)
    for x in (-150, -60, 30, 120):
        model.rock(Vec(x - 40, 250, -260), Vec(80, 100, 60), Paint.ROCK, Paint.MOSS, 6)
    model.box(Vec(0, 222, -172), Vec(230, 3, 190), Paint.RIVER)
    for x, z, size in (
        (-150, 90, 30),
        (-112, 125, 14),
        (165, 105, 26),
        (205, 140, 17),
        (-215, 130, 24),
    ):
        model.rock(Vec(x, 2, z), Vec(size * 1.3, size * 0.8, size), Paint.ROCK, Paint.MOSS)
    return model


def workshop() -> Model:
    model = Model(lamplight(Vec(40, 66, 24), 95, 0.42))
    hub, depth = Vec(-14, 101, 0), Vec(0, 0, 1)
    model.lathe(hub, depth, [(-4, 0), (-4, 33), (4, 33), (4, 24), (4, 0)], Paint.STEEL, 28)
    model.lathe(hub, depth, [(4, 13), (4.5, 13), (4.5, 0)], Paint.RED, 16)
    model.lathe(hub, depth, [(4, 5), (8, 5), (8, 0)], Paint.STEEL, 6)
    model.lathe(hub, depth, [(-62, 0), (-62, 17), (-54, 22), (-16, 22), (-8, 12)], Paint.TEAL)
    for step in range(9):
        first, second = around(0.1 + step * 0.05, 1), around(0.15 + step * 0.05, 1)
        corners = ((first, 35), (first, 39), (second, 39), (second, 35))
        model.block(
            [hub + Vec(way.x * reach, -way.z * reach, -8) for way, reach in corners],
            depth * 17,
            Paint.TEAL,
        )
    model.box(Vec(-14, 45, -38), Vec(24, 80, 24), Paint.TEAL)
    model.box(Vec(-22, 3, -18), Vec(76, 6, 76), Paint.TEAL)
    model.box(Vec(-34, 32, 0), Vec(20, 56, 20), Paint.STEEL)
    model.box(Vec(-32, 64, 0), Vec(78, 8, 12), Paint.STEEL)
    # These two match the colliders in gallery.particle.
    model.box(Vec(235, 14, -22), Vec(36, 28, 56), Paint.RED)
    model.box(Vec(235, 29, -22), Vec(39, 3, 59), Paint.STEEL)
    model.rod(Vec(150, 6, -40), Vec(150, 6, 60), 6, Paint.STEEL, 12, 3)
    return model


def farm() -> Model:
    model = Model(
        lambda place, normal: 0.15
        + 0.5 * ease(700, -900, place.z)
        + 0.16 * noise(place.x / 260, place.z / 90)
    )
    model.land(
        lambda x, z: 50 * ease(-500, -1000, z) * (0.6 + noise(x / 300, 2)),
        Vec(1400, 0, 1000),
        20,
        Paint.FIELD,
    )
    model.light = lambda place, normal: 0.45 * daylight(place, normal)
    gable = [
        Vec(-34, 0),
        Vec(34, 0),
        Vec(34, 30),
        Vec(22, 48),
        Vec(0, 57),
        Vec(-22, 48),
        Vec(-34, 30),
    ]
    model.block(
        [Vec(265, 0, -60) + corner for corner in gable], Vec(0, 0, 80), Paint.RED, Paint.STEEL
    )
    model.box(Vec(265, 13, 20), Vec(22, 26, 2), Paint.WOOD)
    model.lathe(Vec(320, 0, -20), UP, [(0, 15), (68, 15), (77, 10), (81, 0)], Paint.STEEL, 10)
    for index in range(6):
        foot = Vec(-330 + 14 * index, 0, 260 - 210 * index)
        model.rod(foot, foot + UP * 85, 1.6, Paint.PINE, 4)
        model.box(foot + UP * 76, Vec(30, 2.4, 2), Paint.PINE)
    return model


def gate() -> Model:
    centre = Vec(0, 118, 0)
    model = Model(lamplight(centre + Vec(0, 0, 42), 105, 0.3))
    jitter = model.random.uniform
    for index in range(14):
        first, second = around((index + 0.53) / 14, 1), around((index + 1.47) / 14, 1)
        outer, half = jitter(108, 119), jitter(11, 16)
        corners = ((first, 85), (first, outer), (second, outer), (second, 85))
        outline = [centre + Vec(way.x * reach, -way.z * reach, -half) for way, reach in corners]
        model.block(outline, Vec(0, 0, 2 * half), Paint.ARCANE)
    for step in range(3):
        radius, height = 140 - 26 * step, 8 * step
        model.lathe(
            UP * height,
            UP,
            [(0, radius), (8, radius - 1), (8, radius / 2), (8, 0)],
            Paint.ARCANE,
            14,
        )
    for x, z, height in (
        (-205, -40, 75),
        (215, -70, 92),
        (-290, -190, 60),
        (185, 60, 22),
        (-170, 80, 15),
    ):
        model.rock(Vec(x, height * 0.6, z), Vec(22, height, 20), Paint.ARCANE, sides=5)
    return model


def drifts(x: float, z: float) -> float:
    return (
        22
        + 20 * rough(x / 170, z / 150, 3, 2)
        + 70 * ease(-150, -700, z) * (0.7 + 0.3 * noise(x / 240, 1))
    )


def drift_heights(x: float, y: float) -> Colour:
    """The same ground as a height field."""
    return (drifts(x * SNOWFIELD.x, -y * SNOWFIELD.z) / SNOWFIELD.y,)


def winter() -> Model:
    def moonlight(place: Vec, normal: Vec) -> float:
        from_window = 0.5 * bell((place - Vec(65, 22, 10)).length(), 70)
        return (0.08 + 0.5 * clamp(normal.dot(Vec(-0.55, 0.75, 0.37)))) * ease(
            -1300, 0, place.z
        ) + from_window

    model = Model(moonlight)
    jitter = model.random.uniform
    model.land(drifts, SNOWFIELD, 34, Paint.SNOW)
    trees: list[tuple[float, float, float]] = [
        (-175, 20, 1.25),
        (-105, -120, 0.95),
        (-250, -110, 1.1),
        (215, -90, 1.15),
        (160, -200, 1.0),
    ]
    trees += [
        (x + jitter(-25, 25), jitter(-620, -300), jitter(0.7, 1.1)) for x in range(-520, 520, 65)
    ]
    for x, z, size in trees:
        foot = Vec(x, drifts(x, z), z)
        for tier in range(4):
            base, radius = foot + UP * (size * (10 + 30 * tier)), size * (42 - 8.5 * tier)
            model.lathe(
                base,
                UP,
                [(-12 * size, 3), (0, radius * 0.8), (0, radius), (9 * size, radius * 0.83)],
                Paint.PINE,
                7,
            )
            model.lathe(base, UP, [(9 * size, radius * 0.83), (52 * size, 0)], Paint.SNOW, 7)
    model.light = lambda place, normal: 0.75 * daylight(place, normal)
    cabin, back = Vec(70, 10, -130), Vec(0, 0, 90)
    model.block(
        [cabin + Vec(x, y) for x, y in ((-48, 0), (48, 0), (48, 56), (0, 92), (-48, 56))],
        back,
        Paint.WOOD,
    )
    model.box(cabin + Vec(26, 92, 40), Vec(13, 40, 13), Paint.STEEL)
    for eaves in (
        ((0, 90), (0, 102), (-60, 57), (-58, 47)),
        ((0, 90), (58, 47), (60, 57), (0, 102)),
    ):
        model.block([cabin + Vec(x, y, -6) for x, y in eaves], Vec(0, 0, 106), Paint.SNOW)
    model.box(cabin + back + Vec(22, 24), Vec(20, 48, 2), Paint.PINE)
    model.light = lambda place, normal: 0.5
    for x in (-25, -13):
        for y in (32, 44):
            model.box(cabin + back + Vec(x, y), Vec(10, 10, 2), Paint.LAMP)
    return model
