#!/usr/bin/env bash
# Runs clang-format and clang-tidy on all the code.
source "$(dirname "$0")/common.sh"

need_libraries
need clang-format-19 clang-tidy-19 libgtest-dev libgmock-dev libogre-1.12-dev git
git ls-files -z '*.cpp' '*.hpp' | xargs -0 clang-format-19 --dry-run --Werror

configure build/lint -S . -DMOTE_TESTS=ON -DMOTE_BENCH=ON -DMOTE_FUZZ=ON
configure build/lint/ogre -S tests/ogre -DOGRE_PREFIX=/usr
tidy=(clang-tidy-19 --quiet --extra-arg=-Wno-unknown-warning-option)
"${tidy[@]}" -p build/lint/ogre tests/ogre/reference.cpp 2>/dev/null
# The NEON file is the others' twin, and compiles only for Arm.
git ls-files -z '*.cpp' ':!tests/ogre/reference.cpp' ':!src/runtime/kernels/neon.cpp' |
    xargs -0 -n 1 -P "$(nproc)" "${tidy[@]}" -p build/lint 2> >(grep -v 'warnings generated' >&2)
echo "clang-format and clang-tidy find nothing."
