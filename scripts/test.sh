#!/usr/bin/env bash
# Does what demo.sh does, then builds and runs the tests. Arguments go to ctest.
source "$(dirname "$0")/common.sh"

scripts/demo.sh
need libgtest-dev libgmock-dev libgles2 binutils bsdutils python3 xvfb xauth xdotool libglx-mesa0 assimp-utils \
    glslang-tools spirv-cross
configure build -S . -DMOTE_TESTS=ON
build build
ctest --test-dir build --parallel 2 --output-on-failure "$@"
# ctest counts a program that skipped some of its tests as passed, so say which.
grep -E '^\[  SKIPPED \] .* ms\)$|set MOTE_CORPUS' build/Testing/Temporary/LastTest.log || true
