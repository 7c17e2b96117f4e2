#!/usr/bin/env python3
"""Makes the effects' textures, meshes and vector field: all of them, or those named.

It needs nothing but Python. Example: effects/source/make.py flame.png hearth.obj
"""

import sys
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True

import arena
import backdrops
import flipbooks
import patterns
import plume
import props
import sets
import shapes
import shells
import sprites
import twister
from palette import palette
from picture import encode, picture, sheet

RECIPES: dict[str, Callable[[], bytes]] = {
    "textures/flame.png": lambda: sheet(flipbooks.flame, 4),
    "textures/smoke.png": lambda: sheet(flipbooks.smoke, 4),
    "textures/fireball.png": lambda: sheet(flipbooks.fireball, 4),
    "textures/glow.png": lambda: picture(sprites.glow, 128),
    "textures/flare.png": lambda: picture(sprites.flare, 128),
    "textures/ring.png": lambda: picture(sprites.ring, 192),
    "textures/swirl.png": lambda: picture(sprites.swirl, 256),
    "textures/foam.png": lambda: picture(sprites.foam, 64),
    "textures/mist.png": lambda: picture(sprites.mist, 96),
    "textures/flake.png": lambda: picture(sprites.flake, 32),
    "textures/beam.png": lambda: picture(sprites.beam, 128),
    "textures/night.png": lambda: picture(backdrops.night, 256, 128),
    "textures/dusk.png": lambda: picture(backdrops.dusk, 256, 128),
    "textures/storm.png": lambda: picture(backdrops.storm, 256, 128),
    "textures/dirt.png": lambda: picture(backdrops.dirt, 384),
    "textures/paving.png": lambda: picture(backdrops.paving, 512),
    "textures/skyline.png": lambda: picture(backdrops.skyline, 512, 64),
    "textures/drifts.png": lambda: picture(sets.drift_heights, 64),
    "textures/palette.png": lambda: picture(palette, 128),
    "meshes/chunk.obj": lambda: props.chunk().encode(),
    "meshes/plank.obj": lambda: props.plank().encode(),
    "meshes/hoop.obj": lambda: props.hoop().encode(),
    "meshes/ledges.obj": lambda: props.ledges().encode(),
    "meshes/rocket.obj": lambda: props.rocket().encode(),
    "meshes/funnel.obj": lambda: twister.funnel().encode(),
    "meshes/twister.fga": twister.field,
    "meshes/hearth.obj": lambda: sets.hearth().encode(),
    "meshes/quarry.obj": lambda: sets.quarry().encode(),
    "meshes/street.obj": lambda: sets.street().encode(),
    "meshes/gorge.obj": lambda: sets.gorge().encode(),
    "meshes/workshop.obj": lambda: sets.workshop().encode(),
    "meshes/farm.obj": lambda: sets.farm().encode(),
    "meshes/gate.obj": lambda: sets.gate().encode(),
    "meshes/winter.obj": lambda: sets.winter().encode(),
    # The combat effects.
    "textures/noise.png": lambda: picture(patterns.clouds, 128),
    "textures/streaks.png": lambda: picture(patterns.streaks, 128),
    "textures/veins.png": lambda: picture(patterns.veins, 128),
    "textures/fire_ramp.png": lambda: picture(patterns.fire, 128, 2),
    "textures/plasma_ramp.png": lambda: picture(patterns.plasma, 128, 2),
    "textures/glint.png": lambda: picture(shapes.glint, 128),
    "textures/burst.png": lambda: picture(shapes.burst, 192),
    "textures/needle.png": lambda: picture(shapes.needle, 32, 64),
    "textures/halo.png": lambda: picture(shapes.halo, 192),
    "textures/band.png": lambda: picture(shapes.band, 2, 64),
    "textures/ridge.png": lambda: picture(shapes.ridge, 2, 64),
    "textures/tongue.png": lambda: picture(shapes.tongue, 96, 128),
    "textures/swell.png": lambda: picture(shapes.swell, 64),
    "textures/runes.png": lambda: picture(shapes.runes, 320),
    "textures/flower.png": lambda: picture(shapes.flower, 256),
    "textures/plus.png": lambda: picture(shapes.plus, 48),
    "textures/puff.png": lambda: picture(shapes.puff, 96),
    "textures/streamer.png": lambda: picture(shapes.streamer, 64, 32),
    "textures/cracks.png": lambda: encode(shapes.cracks(224)),
    "textures/coin_normals.png": lambda: picture(shapes.coin, 64),
    "textures/paper.png": lambda: sheet(shapes.paper, 2),
    "textures/plume_positive.png": lambda: sheet(plume.positive, 3),
    "textures/plume_negative.png": lambda: sheet(plume.negative, 3),
    "textures/plume_motion.png": lambda: sheet(plume.motion, 3),
    "meshes/arc.obj": shells.arc,
    "meshes/tube.obj": shells.tube,
    "meshes/ball.obj": shells.ball,
    "meshes/honeycomb.obj": shells.honeycomb,
    "meshes/coin.obj": shells.coin,
    "meshes/gem.obj": shells.gem,
    "meshes/casing.obj": shells.casing,
    "meshes/figure.obj": lambda: arena.figure().encode(),
    "meshes/wall.obj": lambda: arena.wall().encode(),
    "meshes/gun.obj": lambda: arena.gun().encode(),
    "meshes/pyre.obj": lambda: arena.pyre().encode(),
}


def main(names: list[str]) -> None:
    paths = {Path(path).name: path for path in RECIPES}
    if unknown := [name for name in names if name not in paths]:
        sys.exit(f"There is no recipe for {', '.join(unknown)}. There are: {', '.join(paths)}")
    for name in names or paths:
        (Path(__file__).resolve().parent.parent / paths[name]).write_bytes(RECIPES[paths[name]]())


if __name__ == "__main__":
    main(sys.argv[1:])
