#!/usr/bin/env bash
# Checks that an emulated processor without AVX gives the same bits.
source "$(dirname "$0")/common.sh"

[[ $(uname -m) == x86_64 ]] || exit 0
need qemu-user
scripts/build.sh
build build same_bits
sim=(build/bin/mote sim tests/same_bits/scenes.particle --system stirred --time 2)
here=$("${sim[@]}" 2>/dev/null | grep hash)
there=$(qemu-x86_64 -cpu Nehalem "${sim[@]}" 2>/dev/null | grep hash)
[[ $here == "$there" ]]
qemu-x86_64 -cpu Nehalem build/bin/same_bits
