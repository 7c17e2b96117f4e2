#!/usr/bin/env bash
# Prints the tables of docs/speed.md: scripts/bench.sh [frame|gpu|adapter|PART_OF_A_STEP_ROW'S_NAME]
source "$(dirname "$0")/common.sh"

only=${1:-}
need_libraries
configure build -S . -DCMAKE_BUILD_TYPE=Release -DMOTE_BENCH=ON

if [[ $only =~ ^(frame)?$ ]]; then
    # The first release reads pictures with these two libraries.
    need git python3 libspng-dev libsquish-dev >&2
    folder=$(unpack_release 57ae949)
    configure "$folder/bench" -S bench/release -DRELEASE="$folder/tree"
    build "$folder/bench" >&2
    build build bench_frame bench_reading >&2
    python3 scripts/bench_frame.py build/bin "$folder/bench" "$folder/tree/effects"
fi
if [[ $only =~ ^(gpu)?$ ]]; then
    build build gpu_bench >&2
    build/bin/gpu_bench
fi
if [[ ! $only =~ ^(frame|gpu|adapter)$ ]]; then
    ogre_reference 14 >&2
    build build mote_bench >&2
    build/bin/mote_bench "$reference" "$only"
fi
if [[ $only =~ ^(adapter)?$ ]]; then
    for version in 1.12 14; do
        scripts/compare.sh "$version" adapter >&2
        build "build/ogre-$version" ogre_adapter_bench >&2
        echo "In OGRE $version:"
        xvfb-run --auto-servernum "build/ogre-$version/ogre_adapter_bench"
    done
fi
