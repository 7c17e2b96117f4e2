# Sourced by the other scripts: goes to the project's root, and offers ways to install and build.
# shellcheck shell=bash
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

# Installs those of the named Debian packages that are missing. Elsewhere it only names them.
need() {
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This is not Debian. If what follows fails, install your system's equivalents of: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        if [[ $(dpkg-query -W -f='${db:Status-Status}' "$package" 2>/dev/null) != installed* ]]; then
            missing+=("$package")
        fi
    done
    ((${#missing[@]} > 0)) || return 0
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "As root, run: apt-get install ${missing[*]}" >&2
            exit 1
        fi
        as_root=(sudo)
    fi
    echo "Installing ${missing[*]}"
    # CI runs two scripts at once.
    mkdir -p build
    flock build/apt.lock "${as_root[@]}" apt-get update -qq
    flock build/apt.lock "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

need_libraries() {
    need g++ cmake ninja-build pkg-config libxsimd-dev libutfcpp-dev libutf8proc-dev \
        libstb-dev zlib1g-dev libcgif-dev libwebp-dev libtinyobjloader-dev \
        libepoxy-dev libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri \
        libcli11-dev libfmt-dev nlohmann-json3-dev libtbb-dev libsdl2-dev libimgui-dev
}

# configure FOLDER [CMAKE OPTIONS…]
configure() {
    local folder=$1 generator=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -B "$folder" "${generator[@]}" --log-level=WARNING "$@" >/dev/null
}

# build FOLDER [TARGET…]
build() {
    cmake --build "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" ${2:+--target "${@:2}"}
}

# unpack_release COMMIT: prints a folder whose `tree` holds that commit, from the git history.
unpack_release() {
    local folder=$PWD/build/released/$1
    mkdir -p "$folder/tree"
    git archive "$1" | tar -x -C "$folder/tree"
    echo "$folder"
}

# conda_package PREFIX PATH PACKAGE…: installs them from conda-forge, unless the prefix has that path.
conda_package() {
    [[ ! -e $1/$2 ]] || return 0
    if ! command -v micromamba >/dev/null; then
        echo "$3 comes from conda-forge: install micromamba, or put it in $1." >&2
        exit 1
    fi
    mkdir -p build
    flock build/conda.lock micromamba create -y -q -p "$(realpath -m "$1")" -c conda-forge "${@:3}"
}

# headers_alone NAME…: prints a folder that has only those of /usr/include, for a cross compiler.
headers_alone() {
    local name folder
    folder=$PWD/build/headers/$(IFS=+; echo "$*")
    mkdir -p "$folder"
    for name in "$@"; do
        ln -sfn "/usr/include/$name" "$folder/$name"
    done
    echo "$folder"
}

# notices_of PACKAGE…: prints the licences of Debian's packages, to go beside a binary that holds their code.
notices_of() {
    local package
    for package in "$@"; do
        printf '==== %s\n\n' "$package"
        cat "/usr/share/doc/$package/copyright" 2>/dev/null || echo "See that library for its licence."
        echo
    done
}

# googletest_for NAME [CMAKE OPTIONS…]: builds it for another toolchain, and prints its package's folder.
googletest_for() {
    local folder=$PWD/build/googletest-$1
    configure "$folder" -S /usr/src/googletest -DCMAKE_INSTALL_PREFIX="$folder/prefix" -DCMAKE_INSTALL_LIBDIR=lib "${@:2}"
    build "$folder" install >/dev/null
    echo "$folder/prefix/lib/cmake/GTest"
}

# ogre_reference 1.12|14: builds the harness for that OGRE, and sets `reference` to its path.
ogre_reference() {
    local prefix=/usr
    if [[ $1 == 14 ]]; then
        prefix=${OGRE14_PREFIX:-$PWD/build/conda-ogre}
        conda_package "$prefix" include/OGRE ogre=14.5.2
    else
        need libogre-1.12-dev
    fi
    configure "build/ogre-$1" -S tests/ogre -DOGRE_PREFIX="$prefix"
    build "build/ogre-$1"
    # shellcheck disable=SC2034
    reference=$PWD/build/ogre-$1/ogre_reference
}
