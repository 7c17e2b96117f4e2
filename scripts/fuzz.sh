#!/usr/bin/env bash
# Runs each libFuzzer target with sanitizers: scripts/fuzz.sh [SECONDS EACH] [TARGET…]
source "$(dirname "$0")/common.sh"

need_libraries
need clang-19 libclang-rt-19-dev
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(script code material dds fga obj)

configure build/fuzz -S . -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=None -DMOTE_FUZZ=ON -DMOTE_GL=OFF -DMOTE_C=OFF -DMOTE_TOOL=OFF \
    -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"

# A run takes time in proportion to its input, so each definition in the scripts is a seed of its own.
mkdir -p build/fuzz/definitions
cat effects/*.particle effects/*.material tests/same_bits/*.particle | sed 's|//.*||; s/  */ /g' |
    csplit --quiet --elide-empty-files --digits=3 --prefix=build/fuzz/definitions/ - '/^\(abstract\|particle_system\|material\) /' '{*}'

# Recording a stack for each allocation is slow. To see those stacks, run the target on the saved input.
export ASAN_OPTIONS=malloc_context_size=0:quarantine_size_mb=16
for target in "${targets[@]}"; do
    inputs=(-max_len=4096 effects tests/same_bits)
    if [[ $target == script || $target == material ]]; then
        inputs=(-max_len=1024 build/fuzz/definitions)
    elif [[ $target == code ]]; then
        inputs=(-max_len=300 tests/fuzz/code_seeds)
    fi
    build build/fuzz "fuzz_$target"
    mkdir -p "build/fuzz/found/$target"
    "build/fuzz/bin/fuzz_$target" -max_total_time="$seconds" -timeout=10 -rss_limit_mb=2048 \
        -artifact_prefix=build/fuzz/ "build/fuzz/found/$target" "${inputs[@]}" tests/fuzz/seeds
done
