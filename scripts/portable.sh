#!/usr/bin/env bash
# Runs the tests with clang and libc++, which stand in for macOS, and checks the pinned hash with
# conda-forge's xsimd 14.
source "$(dirname "$0")/common.sh"

need_libraries
need clang-19 libc++-19-dev libc++abi-19-dev libfast-float-dev googletest

echo "== libc++"
libcxx=(-DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++)
configure build/libcxx -S . "${libcxx[@]}" -DMOTE_{GL,TOOL}=OFF -DMOTE_{IMAGE,MESH,UNICODE,TESTS}=ON \
    -DGTest_DIR="$(googletest_for libcxx "${libcxx[@]}")"
build build/libcxx >/dev/null
ctest --test-dir build/libcxx --parallel 2 --output-on-failure

echo "== xsimd 14"
conda_package build/conda-xsimd include/xsimd xsimd=14
configure build/xsimd-14 -S . -DMOTE_{IMAGE,MESH,GL,TOOL,C}=OFF -DMOTE_XSIMD_INCLUDE_DIR="$PWD/build/conda-xsimd/include"
build build/xsimd-14 same_bits >/dev/null
build/xsimd-14/bin/same_bits
