# Builds the frame and reading benchmarks against the source tree of a release, which RELEASE names.
cmake_minimum_required(VERSION 3.21)
project(mote_release_bench CXX)

set(CMAKE_BUILD_TYPE Release)
# As a release builds itself.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_EXTENSIONS OFF)
set(MOTE_IMAGE ON CACHE BOOL "")
set(MOTE_MESH ON CACHE BOOL "")
add_subdirectory(${RELEASE} release)
include(../across_releases.cmake)
