#!/usr/bin/env bash
# Runs the formatter, the linters and the type checker on all the code, and checks its layers.
source "$(dirname "$0")/common.sh"

need_libraries
need clang-19 clang-format-19 libgtest-dev libgmock-dev libogre-1.12-dev git flake8 mypy shellcheck
git ls-files -z '*.cpp' '*.hpp' '*.c' '*.h' | xargs -0 clang-format-19 --dry-run --Werror
python3 scripts/check_structure.py
git ls-files -z '*.py' | xargs -0 flake8 --max-line-length=120 --extend-ignore=E203,E402
git ls-files -z 'scripts/*.py' | xargs -0r mypy --strict --cache-dir=build/mypy
git ls-files -z 'effects/*.py' | xargs -0 mypy --strict --cache-dir=build/mypy
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --severity=warning --external-sources --source-path=SCRIPTDIR --source-path=scripts

# From version 22 it skips the system's headers, which makes it more than twice as fast.
conda_package build/conda-tidy lib/clang clang-tools=22.1.0 clang-22=22.1.0
configure build/lint -S . -DCMAKE_CXX_COMPILER=clang++-19 -DMOTE_TESTS=ON -DMOTE_BENCH=ON -DMOTE_FUZZ=ON
configure build/lint/ogre -S tests/ogre -DOGRE_PREFIX=/usr
# What the build compiles, a folder at a time, with the folder that has its commands. The docs'
# samples are left out, and so are the files that compile only for Arm or Windows.
for folder in build/lint build/lint/ogre; do
    sed -n "s|^ *\"file\": \"\(.*\)\",*\$|-p=$folder\n\1|p" <(grep -v /sample_ "$folder/compile_commands.json")
done | xargs -d '\n' -n 2 -P "$(nproc)" build/conda-tidy/bin/clang-tidy --quiet --config-file=.clang-tidy \
    --extra-arg=-Wno-unknown-warning-option 2> >(grep -v 'warnings* generated' >&2)
echo "The linters find nothing."
