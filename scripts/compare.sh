#!/usr/bin/env bash
# Compares Mote with the real OGRE: scripts/compare.sh [1.12|14]
source "$(dirname "$0")/common.sh"

need_libraries
need libgtest-dev libgmock-dev xvfb xauth libglx-mesa0
ogre_reference "${1:-1.12}"
configure build -S . -DMOTE_TESTS=ON
build build ogre_test
MOTE_OGRE=$reference xvfb-run --auto-servernum build/bin/ogre_test --gtest_brief=1

echo "== The adapter"
build "build/ogre-${1:-1.12}" ogre_adapter
if [[ ${1:-1.12} == 1.12 ]]; then
    xvfb-run --auto-servernum build/ogre-1.12/ogre_adapter tests/ogre/game Jet build/ogre-adapter.png
fi
