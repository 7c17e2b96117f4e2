# Chooses the instruction sets that the kernels are compiled for, and gives each file its flags. It
# sets kernel_sources and kernel_definitions.

function(mote_kernel_options sets)
    list(TRANSFORM sets REPLACE "(.+)" "runtime/kernels/\\1.cpp")
    set_property(SOURCE ${sets} APPEND PROPERTY COMPILE_OPTIONS ${ARGN})
endfunction()

# CMAKE_SYSTEM_PROCESSOR names the build machine's processor in a 32-bit or a universal build.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
    #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
    #error
    #endif
    int main() {}" MOTE_TARGETS_X86_64)
check_cxx_source_compiles("
    #if !defined(__aarch64__)
    #error
    #endif
    int main() {}" MOTE_TARGETS_ARM64)

set(simd_sets "")
if(MOTE_FUZZ)
    # The fuzzers explore the readers. Tracing the kernels' every comparison would take most of their time.
    mote_kernel_options(scalar -fno-sanitize=fuzzer-no-link)
elseif(MOTE_TARGETS_X86_64)
    set(simd_sets sse2 avx2)
elseif(MOTE_TARGETS_ARM64)
    set(simd_sets neon)
elseif(EMSCRIPTEN)
    set(simd_sets wasm)
    mote_kernel_options(wasm -msimd128)
endif()
list(REMOVE_ITEM simd_sets "" ${MOTE_SKIP_KERNELS})
string(TOUPPER "${simd_sets}" kernel_definitions)
list(TRANSFORM kernel_definitions REPLACE "(.+)" "MOTE_\\1_KERNELS")
set(all_sets ${simd_sets})
if(NOT EMSCRIPTEN)
    list(PREPEND all_sets scalar)
endif()
list(TRANSFORM all_sets REPLACE "(.+)" "runtime/kernels/\\1.cpp" OUTPUT_VARIABLE kernel_sources)

# The kernels are optimised in debug builds too: kernel_set.hpp says why.
if(MSVC)
    # These forbid optimising. The variable is this folder's own, so a host's build keeps them.
    string(REGEX REPLACE "[/-](RTC[1su]+|Od|Ob0)" "" CMAKE_CXX_FLAGS_DEBUG "${CMAKE_CXX_FLAGS_DEBUG}")
    mote_kernel_options("${all_sets}" /O2)
    if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
        # /arch:AVX2 would also allow FMA and BMI, which the processor is not asked about.
        mote_kernel_options(avx2 /clang:-mavx2)
    else()
        mote_kernel_options(avx2 /arch:AVX2)
    endif()
    return()
endif()

if(EMSCRIPTEN)
    mote_kernel_options(wasm -O3)
else()
    mote_kernel_options("${all_sets}" "$<IF:$<CONFIG:Release,RelWithDebInfo>,-O3,-O1>" -g1)
endif()
mote_kernel_options(avx2 -mavx2)
# They are vectorised already; the compiler's attempts on their bookkeeping only slow it.
mote_kernel_options("${simd_sets}" -fno-tree-vectorize)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    # Otherwise it copies a batch in two halves, and the whole load that follows stalls.
    mote_kernel_options(avx2 -mmove-max=256 -mstore-max=256)
endif()
