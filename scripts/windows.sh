#!/usr/bin/env bash
# Cross-builds build/mote-windows-x64.zip with MinGW-w64: scripts/windows.sh [test]
# With `test`, it then runs the tests and the zip's programs under Wine.
source "$(dirname "$0")/common.sh"

if [[ ! ${1:-} =~ ^(test)?$ ]]; then
    echo "usage: scripts/windows.sh [test]" >&2
    exit 2
fi

need_libraries
need g++-mingw-w64-x86-64-posix gcc-mingw-w64-x86-64-posix libz-mingw-w64-dev zip
toolchain=-DCMAKE_TOOLCHAIN_FILE=$PWD/cmake/mingw-w64.cmake
options=(-S . "$toolchain" -DMOTE_GL=OFF -DCMAKE_INCLUDE_PATH=/usr/include
    -DMOTE_{XSIMD,TINYOBJ,TOOL}_INCLUDE_DIR="$(headers_alone xsimd tiny_obj_loader.h CLI fmt nlohmann)")
configure build/windows "${options[@]}"
build build/windows mote mote_c

folder=$PWD/build/mote-windows-x64
rm -rf "$folder" "$folder.zip"
cmake --install build/windows --prefix "$folder" --strip >/dev/null
# The C++ headers need it.
cp -r /usr/include/xsimd "$folder/include"
notices_of lib{xsimd,utfcpp,stb,tinyobjloader,cli11,fmt,z-mingw-w64}-dev nlohmann-json3-dev mingw-w64-common \
    >"$folder/THIRD-PARTY.txt"
(cd build && zip -qr mote-windows-x64.zip mote-windows-x64)
echo "The zip is $folder.zip"
[[ ${1:-} == test ]] || exit 0

need wine wine64 googletest unzip
scripts/build.sh
configure build/windows "${options[@]}" -DMOTE_TESTS=ON -DGTest_DIR="$(googletest_for windows "$toolchain")"
build build/windows
# Wine turns file names into UTF-16 by the locale. It needs no .NET and no browser here.
export WINEPREFIX=$PWD/build/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
trap 'wineserver --kill || true' EXIT
wineboot --init 2>/dev/null
ctest --test-dir build/windows --parallel 2 --output-on-failure
tests/windows/zip_test.sh "$folder.zip" "$PWD/build/bin/mote"
