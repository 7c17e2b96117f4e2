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

mote_library(mote ${kernel_sources})

# Adds the files of some folders, to be compiled as one unit: most of a file's build is its headers.
function(mote_add_unit name)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${ARGN})
    list(FILTER sources EXCLUDE REGEX "/(scalar|sse2|avx2|neon)\\.cpp$")
    target_sources(mote_mote PRIVATE ${sources})
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${name})
endfunction()

mote_add_unit(core core)
mote_add_unit(language language)
mote_add_unit(effects runtime/description runtime/compile runtime/advice)
# Together, so that a step can be inlined across its folders.
mote_add_unit(simulation runtime/common runtime/kernels runtime/storage runtime/collision runtime/instance
                         runtime/visibility runtime/events runtime/spawn runtime/step runtime/world)
mote_add_unit(draw runtime/shaders runtime/draw)
mote_add_unit(script script)
set_target_properties(mote_mote PROPERTIES UNITY_BUILD ${MOTE_UNITY} UNITY_BUILD_MODE GROUP)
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
