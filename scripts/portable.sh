#!/usr/bin/env bash
# Builds the library for Windows with mingw-w64, and checks the pinned hash with libc++ and with
# conda-forge's xsimd 14.
source "$(dirname "$0")/common.sh"

need g++ cmake ninja-build libxsimd-dev libutfcpp-dev g++-mingw-w64-x86-64-posix
bare=(-S . -DMOTE_IMAGE=OFF -DMOTE_MESH=OFF -DMOTE_GL=OFF -DMOTE_TOOL=OFF)

echo "== Windows"
configure build/windows "${bare[@]}" -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=AMD64 \
    -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix -DCMAKE_EXE_LINKER_FLAGS=-static \
    -DMOTE_XSIMD_INCLUDE_DIR="$(xsimd_alone)"
build build/windows >/dev/null
ls build/windows/bin
x86_64-w64-mingw32-g++-posix -std=c++20 -fsyntax-only -Iinclude -isystem "$(xsimd_alone)" tests/core/host_macros.cpp

echo "== libc++"
need clang-19 libc++-19-dev libc++abi-19-dev libfast-float-dev
configure build/libcxx "${bare[@]}" -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_CXX_FLAGS=-stdlib=libc++
build build/libcxx >/dev/null
build/libcxx/bin/same_bits

echo "== xsimd 14"
conda_package build/conda-xsimd include/xsimd xsimd=14
configure build/xsimd-14 "${bare[@]}" -DMOTE_C=OFF -DMOTE_XSIMD_INCLUDE_DIR="$PWD/build/conda-xsimd/include"
build build/xsimd-14 same_bits >/dev/null
build/xsimd-14/bin/same_bits
