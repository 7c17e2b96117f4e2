#!/usr/bin/env bash
# Runs the tests under the address and undefined-behaviour sanitizers, and threads under theirs.
# With `core`, it leaves out the tests of OpenGL, the GPU and the tool: scripts/sanitize.sh [core]
source "$(dirname "$0")/common.sh"

if [[ ! ${1:-} =~ ^(core)?$ ]]; then
    echo "usage: scripts/sanitize.sh [core]" >&2
    exit 2
fi

need_libraries
need clang-19 libclang-rt-19-dev libgtest-dev libgmock-dev libgles2 bsdutils assimp-utils
options=(-S . -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DMOTE_TESTS=ON -DMOTE_C_STATIC=ON -DMOTE_VIEWER=OFF)

# The kernels are the slowest files to compile, and SSE2 and AVX2 share their source. So each build has one of the two.
configure build/address "${options[@]}" -DMOTE_SKIP_KERNELS=sse2 \
    -DCMAKE_CXX_FLAGS="-g1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
build build/address same_bits {core,behaviours,runtime,memory,script,image,mesh,c}_test
MOTE_FEWER_SEEDS=1 ctest --test-dir build/address --parallel 2 --output-on-failure \
    -R '^(same_bits|core|behaviours|runtime|memory|script|image|mesh|c)$'
if [[ -z ${1:-} ]]; then
    build build/address {gl,gpu,tool}_test
    # Mesa keeps memory until exit, which would count as leaks.
    ASAN_OPTIONS=detect_leaks=0 ctest --test-dir build/address --parallel 2 --output-on-failure -R '^(gl|gpu|tool)$'
fi

configure build/thread "${options[@]}" -DMOTE_SKIP_KERNELS=avx2 -DCMAKE_CXX_FLAGS="-g1 -fsanitize=thread"
build build/thread same_bits
build/thread/bin/same_bits
