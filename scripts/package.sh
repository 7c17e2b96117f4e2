#!/usr/bin/env bash
# Makes build/mote_*.deb, and uses Mote in each way that a game can, from outside the checkout.
source "$(dirname "$0")/common.sh"

need_libraries
need git dpkg-dev file
scripts/build.sh
checkout=$PWD
away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
cp -r tests/package/consumer examples/from_c.c "$away"
mv "$away/from_c.c" "$away/consumer"

echo "== The Debian package"
cpack --config build/CPackConfig.cmake -B "$away/cpack" >/dev/null
cp "$away"/cpack/mote_*.deb build
dpkg-deb --extract "$away"/cpack/mote_*.deb "$away/deb"
cmake --install build --prefix "$away/prefix" >/dev/null
cd "$away"
deb/usr/bin/mote render deb/usr/share/mote/effects/explosion.particle --time 0.5 --out blast.png 2>complaints
[[ -s blast.png && ! -s complaints ]]

echo "== The C library needs only the system's libraries"
if readelf --dynamic "$(find prefix -name libmote_c.so)" | grep NEEDED | grep -vE '\[(lib(c|m|stdc\+\+|gcc_s)\.so|ld-linux)'; then
    exit 1
fi

echo "== The links in the installed docs"
"$checkout/tests/package/check_links.sh" deb
"$checkout/tests/package/check_links.sh" prefix

# consume FOLDER WAY [CMAKE OPTIONS…]
consume() {
    echo "== ${*:2}"
    configure "$1" -S consumer -DWAY="$2" "${@:3}"
    build "$1" >"$1.log" || { cat "$1.log"; exit 1; }
    "$1/game"
    if grep -E -e ' -(W|m[a-z]|ff|O|D)' "$1/compile_commands.json"; then
        echo "Mote has put a flag on the game's own build." >&2
        exit 1
    fi
}

consume find_package find_package -DCMAKE_PREFIX_PATH="$away/prefix"
find_package/drawing
find_package/from_c
find_package/drawing_from_c

echo "== pkg-config"
PKG_CONFIG_PATH=$(dirname "$(find "$away/prefix" -name mote.pc)")
export PKG_CONFIG_PATH
read -ra flags < <(pkg-config --cflags --libs mote-gl mote-image mote-mesh)
c++ -std=c++20 consumer/drawing.cpp "${flags[@]}" -o drawing
./drawing
read -ra flags < <(pkg-config --cflags --libs mote-c)
cc -std=c99 consumer/from_c.c "${flags[@]}" -o from_c
LD_LIBRARY_PATH=$(pkg-config --variable=prefix mote-c)/lib ./from_c
read -ra flags < <(pkg-config --cflags --libs mote-c-gl)
cc -std=c99 -Wall -Wpedantic -Werror consumer/drawing_from_c.c "${flags[@]}" -o drawing_from_c

# The second way uses the first one's source and folder, so it only has to link.
consume subproject FetchContent -DSOURCE="$checkout" -DCOMMIT="$(git -C "$checkout" rev-parse HEAD)" -DBUILD_SHARED_LIBS=ON \
    -DCMAKE_CXX_FLAGS="-fno-exceptions -fno-rtti" -DMOTE_SKIP_KERNELS=sse2
[[ $(ldd subproject/game) == *libmote* ]]
consume subproject add_subdirectory -DSOURCE="$away/subproject/_deps/mote-src" -DBUILD_SHARED_LIBS=OFF
[[ $(ldd subproject/game) != *libmote* ]]

echo "== The tool without its viewer"
cd "$checkout"
# The main build is switched and then switched back, since a second one would compile everything again.
viewer=$(sed -n 's/^MOTE_VIEWER:BOOL=//p' build/CMakeCache.txt)
trap 'rm -rf "$away"; configure build -S . -DMOTE_VIEWER="$viewer"; build build mote >/dev/null' EXIT
configure build -S . -DMOTE_VIEWER=OFF
build build mote >/dev/null
[[ $(ldd build/bin/mote) != *SDL* ]]
[[ $(build/bin/mote view effects/sparks.particle 2>&1) == *"built without the viewer"* ]]
echo "Each way works."
