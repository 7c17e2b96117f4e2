#!/usr/bin/env python3
"""Makes the effects' textures, meshes and vector field: all of them, or those named.

It needs nothing but Python. Example: effects/source/make.py flame.png hearth.obj
"""

import sys
from collections.abc import Callable
from pathlib import Path

sys.dont_write_bytecode = True

import backdrops
import flipbooks
import props
import sets
import sprites
import twister
from palette import palette
from picture import picture, sheet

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
}


def main(names: list[str]) -> None:
    paths = {Path(path).name: path for path in RECIPES}
    if unknown := [name for name in names if name not in paths]:
        sys.exit(f"There is no recipe for {', '.join(unknown)}. There are: {', '.join(paths)}")
    for name in names or paths:
        (Path(__file__).resolve().parent.parent / paths[name]).write_bytes(RECIPES[paths[name]]())


if __name__ == "__main__":
    main(sys.argv[1:])
