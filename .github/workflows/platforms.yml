# The tests of the core and of the C interface on real Windows and macOS. docs/platforms.md says
# whether this has been run.
name: Platforms

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: MSVC, os: windows-2022, triplet: x64-windows-static-md }
          - { name: clang-cl, os: windows-2022, triplet: x64-windows-static-md, options: -T ClangCL }
          - { name: macOS, os: macos-15, triplet: arm64-osx, packages: utf8proc fast-float }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - name: Install the libraries
        run: |
          vcpkg install --triplet ${{ matrix.triplet }} xsimd utfcpp stb tinyobjloader zlib gtest ${{ matrix.packages }}
      - name: Build
        run: |
          cmake -B build ${{ matrix.options }} -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_TOOLCHAIN_FILE="$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake" \
            -DVCPKG_TARGET_TRIPLET=${{ matrix.triplet }} \
            -DMOTE_GL=OFF -DMOTE_TOOL=OFF -DMOTE_TESTS=ON -DMOTE_WERROR=OFF
          cmake --build build --config Release --parallel 3
      - name: Test
        run: ctest --test-dir build --build-config Release --parallel 3 --output-on-failure
