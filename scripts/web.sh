#!/usr/bin/env bash
# Builds the web package and the playground into build/web: scripts/web.sh [build|test|bench]
# With no argument it then serves the playground.
source "$(dirname "$0")/common.sh"

action=${1:-serve}
if [[ ! $action =~ ^(serve|build|test|bench)$ ]]; then
    echo "usage: scripts/web.sh [build|test|bench]" >&2
    exit 2
fi

need cmake ninja-build libutfcpp-dev libfast-float-dev libstb-dev libtinyobjloader-dev webp
conda_package build/conda-emscripten bin/emcc emscripten=4.0.9
# Emscripten's own binaryen is too old to optimise what it links, and Debian's xsimd has no WebAssembly.
conda_package build/conda-binaryen bin/wasm-opt binaryen=121
conda_package build/conda-xsimd include/xsimd xsimd=14
# Emscripten's Node.js comes last, so that it serves only a machine that has none.
PATH=$PATH:$PWD/build/conda-emscripten/bin

build_wasm() (
    PATH=$PWD/build/conda-emscripten/bin:$PATH
    export CONDA_PREFIX=$PWD/build/conda-emscripten EM_BINARYEN_ROOT=$PWD/build/conda-binaryen
    local emscripten
    emscripten=$(dirname "$(find "$CONDA_PREFIX"/lib/emscripten* -maxdepth 1 -name emcc.py)")
    # Without exceptions, running out of memory would abort the module.
    configure build/wasm -S . -DCMAKE_TOOLCHAIN_FILE="$emscripten/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_CXX_FLAGS_RELEASE="-Oz -DNDEBUG" -DCMAKE_CXX_FLAGS=-fwasm-exceptions \
        -DMOTE_{GL,TOOL,UNICODE,INSTALL}=OFF -DMOTE_C_STATIC=ON -DCMAKE_INCLUDE_PATH=/usr/include \
        -DMOTE_XSIMD_INCLUDE_DIR="$PWD/build/conda-xsimd/include" \
        -DMOTE_TINYOBJ_INCLUDE_DIR="$(headers_alone tiny_obj_loader.h)"
    build build/wasm "$@"
)

# The package is put together in build/web/package, and the playground is built from that.
build_package() {
    rm -rf build/web/package
    npx --prefix web tsc --project web/package
    cp web/package/package.json LICENSE build/web/package
    cp build/wasm/bin/mote.wasm build/web/package/dist
    {
        notices_of lib{xsimd,utfcpp,fast-float,stb,tinyobjloader}-dev
        printf '==== Emscripten\n\n'
        cat build/conda-emscripten/lib/emscripten-*/{LICENSE,system/lib/libc/musl/COPYRIGHT}
    } >build/web/package/dist/THIRD-PARTY.txt
    sed -E 's/!?\[([^]]*)\]\([^)]*\)/\1/g; /^## The playground/,$d' docs/web.md >build/web/package/README.md
    mv "build/web/$(cd build/web && npm pack --silent ./package)" build/web/mote-particles.tgz
}

in_web() (
    cd web
    npx "$@"
)

if [[ ! web/node_modules/.package-lock.json -nt web/package-lock.json ]]; then
    npm ci --prefix web --loglevel=error
fi
build_wasm mote_wasm
build_package
in_web vite build --logLevel warn
echo "The package is $PWD/build/web/mote-particles.tgz, and the playground is in $PWD/build/web/site"

case $action in
serve)
    in_web vite preview
    ;;
test)
    in_web prettier --check --log-level warn .
    in_web tsc
    in_web eslint
    # The tests compare with the native tool.
    scripts/build.sh
    need chromium
    build_wasm same_bits
    in_web vitest run
    ;;
bench)
    need chromium
    in_web vitest run --config bench/vitest.config.ts
    ;;
esac
