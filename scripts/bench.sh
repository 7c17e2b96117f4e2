#!/usr/bin/env bash
# Prints the speed table, or the rows whose names contain the argument.
source "$(dirname "$0")/common.sh"

need_libraries
ogre_reference 14 >&2
configure build -S . -DCMAKE_BUILD_TYPE=Release -DMOTE_BENCH=ON
build build mote_bench >&2
build/bin/mote_bench "$reference" "$@"
