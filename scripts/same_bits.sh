#!/usr/bin/env bash
# Checks the pinned hash for g++ and clang, debug and optimised, an old processor, and NEON.
source "$(dirname "$0")/common.sh"

need_libraries
need clang-19 qemu-user g++-aarch64-linux-gnu

# check NAME RUNNER [CMAKE OPTIONS…]
check() {
    configure "build/bits-$1" -S . -DMOTE_IMAGE=OFF -DMOTE_MESH=OFF -DMOTE_C=OFF -DMOTE_GL=OFF -DMOTE_TOOL=OFF "${@:3}"
    build "build/bits-$1" same_bits >/dev/null
    echo "== $1"
    $2 "build/bits-$1/bin/same_bits"
}

for type in Release Debug; do
    check "gcc-$type" env -DCMAKE_BUILD_TYPE=$type -DCMAKE_CXX_COMPILER=g++
    check "clang-$type" env -DCMAKE_BUILD_TYPE=$type -DCMAKE_CXX_COMPILER=clang++-19
done
check gcc-Debug "qemu-x86_64 -cpu Nehalem"
check arm "qemu-aarch64 -L /usr/aarch64-linux-gnu" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64 \
    -DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++ -DMOTE_XSIMD_INCLUDE_DIR="$(headers_alone xsimd)"
