#!/usr/bin/env bash
# Runs each libFuzzer target with sanitizers: scripts/fuzz.sh [SECONDS EACH] [TARGET…]
source "$(dirname "$0")/common.sh"

need_libraries
need clang-19 libclang-rt-19-dev
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(script material dds fga obj)

configure build/fuzz -S . -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DMOTE_FUZZ=ON -DMOTE_GL=OFF -DMOTE_C=OFF -DMOTE_TOOL=OFF \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
for target in "${targets[@]}"; do
    build build/fuzz "fuzz_$target"
    mkdir -p "build/fuzz/found/$target"
    "build/fuzz/bin/fuzz_$target" -max_total_time="$seconds" -max_len=4096 -timeout=10 -rss_limit_mb=2048 \
        -artifact_prefix=build/fuzz/ "build/fuzz/found/$target" effects tests/same_bits tests/fuzz/seeds
done
