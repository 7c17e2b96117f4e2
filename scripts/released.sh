#!/usr/bin/env bash
# Checks that what was written for each release still works with today's Mote: its examples, the
# samples in its docs, its C programs with no rebuild, its flags, its scripts and its baked sheet.
source "$(dirname "$0")/common.sh"

# Add each release's commit here. They are read from the git history.
releases=(57ae949)

need git binutils python3 xvfb xauth libglx-mesa0
scripts/build.sh
prefix=$PWD/build/released/prefix
rm -rf "$prefix"
cmake --install build --prefix "$prefix" >/dev/null
for release in "${releases[@]}"; do
    echo "== The release $release"
    folder=$(unpack_release "$release")
    configure "$folder/build" -S tests/released -DRELEASE="$folder/tree" -DCMAKE_PREFIX_PATH="$prefix"
    build "$folder/build" >"$folder/log" || { cat "$folder/log"; exit 1; }
    ctest --test-dir "$folder/build" --parallel 2 --output-on-failure
done
