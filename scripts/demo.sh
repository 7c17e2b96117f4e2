#!/usr/bin/env bash
# Builds Mote and renders one of its effects.
source "$(dirname "$0")/common.sh"

scripts/build.sh
build/bin/mote render effects/campfire.particle --time 3 --size 400x400 --out build/campfire.gif
build/bin/mote render effects/campfire.particle --time 3 --size 400x400 --out build/campfire.png
echo "The picture is $PWD/build/campfire.png, and it moves in $PWD/build/campfire.gif"
