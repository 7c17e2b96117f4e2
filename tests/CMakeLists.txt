find_package(GTest REQUIRED)

function(mote_test_target target)
    mote_own_target(${target})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests spend their time in the library, so optimising them only slows the build.
    target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/Od,-O0> $<$<BOOL:${MINGW}>:-Wa,-mbig-obj>)
endfunction()

add_library(mote_test_support STATIC support/play.cpp)
mote_test_target(mote_test_support)
target_link_libraries(mote_test_support PUBLIC mote::mote GTest::gmock GTest::gtest_main)

# One program from every *_test.cpp in the folder of that name.
function(mote_test_program name)
    file(GLOB sources RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${name}/*_test.cpp)
    add_executable(${name}_test ${sources})
    mote_test_target(${name}_test)
    target_link_libraries(${name}_test PRIVATE mote_test_support)
    mote_compile_by_folder(${name}_test)
endfunction()

function(mote_test name)
    mote_test_program(${name})
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200)
endfunction()

mote_test(core)
add_executable(host_macros core/host_macros.cpp)
mote_test_target(host_macros)
target_link_libraries(host_macros PRIVATE mote::mote)
# Many hosts debug with -Og, where GCC has warnings that no other level gives.
target_compile_options(host_macros PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Og>)
add_test(NAME host_macros COMMAND host_macros)

mote_test(behaviours)
mote_test(runtime)
# It counts allocations by replacing operator new with aligned_alloc, which Windows lacks.
if(NOT WIN32)
    mote_test(memory)
endif()

mote_test(script)
target_link_libraries(script_test PRIVATE mote::mesh mote::unicode)

mote_test(mesh)
target_link_libraries(mesh_test PRIVATE mote::mesh)

mote_test(c)
target_link_libraries(c_test PRIVATE mote::c)

# The rest need OpenGL, a shell or the tool's encoders.
if(NOT MOTE_GL)
    return()
endif()

mote_test(image)
find_package(ZLIB REQUIRED)
target_link_libraries(image_test PRIVATE mote_animation ZLIB::ZLIB)
target_include_directories(image_test SYSTEM PRIVATE ${MOTE_STB_INCLUDE_DIR})

mote_test(gl)
target_link_libraries(gl_test PRIVATE mote::image mote_canvas)

mote_test_program(gpu)
target_link_libraries(gpu_test PRIVATE mote::image mote::mesh mote::c_gl mote_canvas)
add_test(NAME gpu COMMAND gpu_test --gtest_filter=-*/Gallery.*)
add_test(NAME gpu_gallery_gl COMMAND gpu_test --gtest_filter=Desktop/Gallery.*)
add_test(NAME gpu_gallery_es COMMAND gpu_test --gtest_filter=Embedded/Gallery.*)
# These are the longest tests, so they start first.
set_tests_properties(gpu gpu_gallery_gl gpu_gallery_es PROPERTIES TIMEOUT 1200 COST 100)

find_package(nlohmann_json REQUIRED)
mote_test(tool)
target_link_libraries(tool_test PRIVATE mote::image nlohmann_json::nlohmann_json)
target_compile_definitions(tool_test PRIVATE MOTE_TOOL="$<TARGET_FILE:mote>")
add_dependencies(tool_test mote)
add_test(NAME shaders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tool/shaders_test.sh $<TARGET_FILE:mote>)

# Most of their time goes on compiling shaders, which llvmpipe does over twice as fast with these settings.
set(quick_compiles GALLIVM_PERF=nopt LP_NATIVE_VECTOR_WIDTH=128
                   GLIBC_TUNABLES=glibc.malloc.tcache_count=60000:glibc.malloc.top_pad=67108864:glibc.malloc.hugetlb=1)
set_tests_properties(gl gpu gpu_gallery_gl gpu_gallery_es tool PROPERTIES ENVIRONMENT "${quick_compiles}")

if(MOTE_VIEWER)
    # The viewer's logic without its window.
    mote_test(editing)
    target_link_libraries(editing_test PRIVATE mote_editing mote_tool_base)

    add_test(NAME view COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
                               ${CMAKE_CURRENT_SOURCE_DIR}/tool/view_test.sh $<TARGET_FILE:mote>)
    set_tests_properties(view PROPERTIES TIMEOUT 300 RESOURCE_LOCK display)
endif()

# Built and run by scripts/compare.sh.
add_executable(ogre_test EXCLUDE_FROM_ALL ogre/corpus_test.cpp ogre/exact_test.cpp)
mote_test_target(ogre_test)
mote_compile_by_folder(ogre_test)
target_link_libraries(ogre_test PRIVATE mote_test_support mote::image mote_canvas)

# Every sample in the docs is whole, and runs as a test: C++ and C as programs, and scripts in the tool.
include(doc_samples.cmake)
write_doc_samples(${PROJECT_SOURCE_DIR} samples)
foreach(source ${samples})
    get_filename_component(sample ${source} NAME_WE)
    if(source MATCHES "\\.particle$")
        add_test(NAME ${sample} COMMAND sh -c "$0 check --strict $1 --media effects && $0 sim $1 --media effects"
                                        $<TARGET_FILE:mote> ${source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    else()
        add_executable(${sample} ${source})
        mote_test_target(${sample})
        target_link_libraries(${sample} PRIVATE mote::image mote::gl mote::c)
        add_test(NAME ${sample} COMMAND ${sample} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endif()
endforeach()

add_test(NAME compile_errors
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                 -DXSIMD=${MOTE_XSIMD_INCLUDE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/check.cmake)
