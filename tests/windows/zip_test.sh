#!/usr/bin/env bash
# Uses the Windows zip under Wine, from a folder whose name is not ASCII: zip_test.sh ZIP NATIVE_TOOL
set -euo pipefail
trap 'echo "zip_test.sh: line $LINENO failed" >&2' ERR
examples=$(realpath "$(dirname "$0")/../../examples")
native=$2
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
unzip -q "$1" -d "$away"
mv "$away/mote-windows-x64" "$away/Mote 火花"
cd "$away/Mote 火花"
mote() { wine bin/mote.exe "$@" | tr -d '\r'; }

echo "== It needs only Windows' own DLLs"
for file in bin/*; do
    if x86_64-w64-mingw32-objdump -p "$file" | grep 'DLL Name' | grep -viE ' (kernel32|msvcrt|normaliz)\.dll'; then
        echo "$file needs those." >&2
        exit 1
    fi
done

echo "== The tool says what it says on Linux"
mv share/mote/effects Éffets
cp Éffets/loot.particle Éffets/добыча.particle
[[ $(mote describe --markdown) == "$("$native" describe --markdown)" ]]
[[ $(mote check --strict Éffets) == "$("$native" check --strict Éffets)" ]]
"$native" sim Éffets/добыча.particle --time 1.5 --instances 40 --out linux.csv >linux.txt
for isa in scalar sse2 avx2; do
    # The second run replaces the first one's file.
    mote sim 'Éffets\добыча.particle' --time 1.5 --instances 40 --isa $isa --threads 3 --out 'Éffets\粒子.csv' >windows.txt 2>complaints
    [[ $(grep hash windows.txt) == "$(grep hash linux.txt)" && ! -s complaints ]]
    cmp Éffets/粒子.csv linux.csv
done
[[ $(mote sim 'Éffets\nö.particle' 2>&1) == *"cannot read 'Éffets\nö.particle'"* ]]
mote shader Éffets/hit.particle --media Éffets --out Шейдеры >/dev/null
[[ -n $(ls Шейдеры) ]]
[[ $(mote render Éffets/hit.particle --out hit.png 2>&1) == *"built without OpenGL"* ]]

echo "== A C program with the DLL, and a C++ program with the libraries"
x86_64-w64-mingw32-gcc-posix -std=c99 -Iinclude "$examples/from_c.c" -Llib -lmote_c -o bin/from_c.exe
wine bin/from_c.exe
x86_64-w64-mingw32-g++-posix -std=c++20 -Iinclude "$examples/fireworks.cpp" -Llib -lmote -static -o bin/fireworks.exe
wine bin/fireworks.exe
