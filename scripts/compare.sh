#!/usr/bin/env bash
# Compares Mote with the real OGRE, and tests the adapter in it: scripts/compare.sh [1.12|14] [adapter]
# With `adapter`, it only tests the adapter.
source "$(dirname "$0")/common.sh"

version=${1:-1.12}
only=${2:-}
if [[ ! $version =~ ^(1\.12|14)$ || ! $only =~ ^(adapter)?$ ]]; then
    echo "usage: scripts/compare.sh [1.12|14] [adapter]" >&2
    exit 2
fi

need_libraries
need libgtest-dev libgmock-dev xvfb xauth libglx-mesa0
ogre_reference "$version"
configure build -S . -DMOTE_TESTS=ON
build build mote_mote

if [[ -z $only ]]; then
    build build ogre_test
    MOTE_OGRE=$reference xvfb-run --auto-servernum build/bin/ogre_test --gtest_brief=1
fi

echo "== The adapter in OGRE $version"
build "build/ogre-$version" ogre_adapter_test
xvfb-run --auto-servernum "build/ogre-$version/ogre_adapter_test" --gtest_brief=1

# Its timing means something only with OpenGL, which this OGRE 14 lacks.
if [[ -z $only && $version == 1.12 ]]; then
    build build/ogre-1.12 ogre_adapter
    xvfb-run --auto-servernum build/ogre-1.12/ogre_adapter tests/ogre/game Jet build/ogre-adapter.png
fi
