find_package(Threads REQUIRED)
# By its headers alone: Debian's CMake package asks for a library that it does not need.
find_path(MOTE_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp REQUIRED)

# Finds a header-only library that only Mote's own sources include. It is looked for in a folder of
# its own, so that a cross compiler can use the build machine's copy and see no other header there.
function(mote_find_headers variable header folder package)
    find_path(${variable} ${header} PATH_SUFFIXES ${folder} CMAKE_FIND_ROOT_PATH_BOTH)
    if(NOT ${variable})
        message(FATAL_ERROR "Building Mote needs ${header}: install ${package}, or set ${variable} to the folder that has it")
    endif()
    target_include_directories(mote_mote SYSTEM PRIVATE ${${variable}})
endfunction()

set(kernel_sources runtime/kernels/scalar.cpp)
if(MOTE_FUZZ)
    # The fuzzers explore the readers. Tracing the kernels' every comparison would take most of their time.
    set_property(SOURCE ${kernel_sources} PROPERTY COMPILE_FLAGS -fno-sanitize=fuzzer-no-link)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND NOT MSVC)
    list(APPEND kernel_sources runtime/kernels/sse2.cpp runtime/kernels/avx2.cpp)
    set(kernel_family MOTE_X86_KERNELS)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
    list(APPEND kernel_sources runtime/kernels/neon.cpp)
    set(kernel_family MOTE_NEON_KERNELS)
endif()
if(NOT MSVC)
    # Optimised in debug builds too: kernel_set.hpp says why.
    set_source_files_properties(${kernel_sources} PROPERTIES COMPILE_OPTIONS "$<IF:$<CONFIG:Release,RelWithDebInfo>,-O3,-O1>;-g1")
    set_property(SOURCE runtime/kernels/avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -mavx2)
    # They are vectorised already; the compiler's attempts on their bookkeeping only slow it.
    set_property(SOURCE runtime/kernels/sse2.cpp runtime/kernels/avx2.cpp runtime/kernels/neon.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
        # Otherwise it copies a batch in two halves, and the whole load that follows stalls.
        set_property(SOURCE runtime/kernels/avx2.cpp APPEND PROPERTY COMPILE_OPTIONS -mmove-max=256 -mstore-max=256)
    endif()
endif()

mote_library(mote
    ${kernel_sources}
    core/encoding.cpp
    core/number_prefix.cpp
    core/parameters.cpp
    core/text.cpp
    runtime/distance_grid.cpp
    runtime/draw/draw_list.cpp
    runtime/draw/painter.cpp
    runtime/draw/ranking.cpp
    runtime/draw/ribbons.cpp
    runtime/draw/soft_sprite.cpp
    runtime/draw/vertices.cpp
    runtime/effect/advise.cpp
    runtime/effect/compile_system.cpp
    runtime/effect/description.cpp
    runtime/effect/effect.cpp
    runtime/effect/effect_compiler.cpp
    runtime/effect/effect_source.cpp
    runtime/effect/family.cpp
    runtime/effect/parameter_defaults.cpp
    runtime/effect/peak_population.cpp
    runtime/effect/registry.cpp
    runtime/effect/schedule.cpp
    runtime/effect/sections.cpp
    runtime/effect/spawn_bounds.cpp
    runtime/effect/transparency.cpp
    runtime/effect/validate.cpp
    runtime/geometry.cpp
    runtime/kernels/dispatch.cpp
    runtime/world/birthplace.cpp
    runtime/world/bound_system.cpp
    runtime/world/budget.cpp
    runtime/world/emission.cpp
    runtime/world/instance.cpp
    runtime/world/journal.cpp
    runtime/world/memory.cpp
    runtime/world/nursery.cpp
    runtime/world/origin.cpp
    runtime/world/pages.cpp
    runtime/world/rationing.cpp
    runtime/world/roster.cpp
    runtime/world/scenery.cpp
    runtime/world/snapshot.cpp
    runtime/world/stepper.cpp
    runtime/world/survey.cpp
    runtime/world/tiler.cpp
    runtime/world/trails.cpp
    runtime/world/world.cpp
    runtime/world/world_state.cpp
    script/assets.cpp
    script/block_reader.cpp
    script/catalogue.cpp
    script/cell_grid.cpp
    script/diagnostic.cpp
    script/disk_files.cpp
    script/document.cpp
    script/fga.cpp
    script/imports.cpp
    script/inheritance.cpp
    script/lexer.cpp
    script/library.cpp
    script/material_reader.cpp
    script/media.cpp
    script/numbers.cpp
    script/parser.cpp
    script/report.cpp
    script/saving.cpp
    script/source.cpp
    script/splicer.cpp
    script/system_reader.cpp
    script/texture_format.cpp
    script/values.cpp
    script/variables.cpp)
mote_compile_by_folder(mote_mote ${kernel_sources})
set_target_properties(mote_mote PROPERTIES OUTPUT_NAME mote)
target_compile_definitions(mote_mote PRIVATE ${kernel_family})
target_include_directories(mote_mote PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(mote_mote SYSTEM PUBLIC $<BUILD_INTERFACE:${MOTE_XSIMD_INCLUDE_DIR}>)
target_link_libraries(mote_mote PRIVATE Threads::Threads)
mote_find_headers(MOTE_UTFCPP_INCLUDE_DIR utf8/unchecked.h utf8cpp "utfcpp (libutfcpp-dev)")

# libc++ has no from_chars for floats. Only its users need fast_float, which gives the same values.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(_LIBCPP_VERSION cstddef MOTE_USES_LIBCXX)
if(MOTE_USES_LIBCXX)
    mote_find_headers(MOTE_FAST_FLOAT_INCLUDE_DIR fast_float.h fast_float "fast_float (libfast-float-dev)")
    target_compile_definitions(mote_mote PRIVATE MOTE_FAST_FLOAT)
endif()

if(MOTE_IMAGE OR MOTE_MESH OR MOTE_UNICODE OR MOTE_GL)
    find_package(PkgConfig REQUIRED)
endif()
if(MOTE_IMAGE)
    add_subdirectory(image)
endif()
if(MOTE_MESH)
    add_subdirectory(mesh)
endif()
if(MOTE_UNICODE)
    add_subdirectory(unicode)
endif()
if(MOTE_GL)
    add_subdirectory(gl)
endif()
if(MOTE_C)
    add_subdirectory(c)
endif()
if(MOTE_TOOL)
    add_subdirectory(tool)
endif()
