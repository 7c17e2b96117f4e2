find_package(GTest REQUIRED)

function(mote_test_target target)
    mote_own_target(${target})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${target} PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Tests spend their time in the library, so optimising them only slows the build.
    target_compile_options(${target} PRIVATE -O0)
endfunction()

add_library(mote_test_support STATIC support/play.cpp)
mote_test_target(mote_test_support)
target_link_libraries(mote_test_support PUBLIC mote::mote GTest::gmock GTest::gtest_main)

function(mote_test name)
    add_executable(${name}_test ${ARGN})
    mote_test_target(${name}_test)
    target_link_libraries(${name}_test PRIVATE mote_test_support)
    mote_compile_by_folder(${name}_test)
    add_test(NAME ${name} COMMAND ${name}_test)
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

mote_test(core core/number_test.cpp core/particle_system_test.cpp)
mote_test(behaviours behaviours/affector_test.cpp behaviours/collider_test.cpp behaviours/crease_test.cpp
                     behaviours/curve_test.cpp
                     behaviours/deflector_test.cpp behaviours/emitter_test.cpp behaviours/force_test.cpp)
mote_test(runtime runtime/control_test.cpp runtime/drawing_test.cpp runtime/emission_test.cpp runtime/looks_test.cpp
                  runtime/offspring_test.cpp runtime/property_test.cpp runtime/registry_test.cpp
                  runtime/scene_test.cpp runtime/source_test.cpp runtime/world_test.cpp)
mote_test(memory runtime/memory_test.cpp)

mote_test(script script/asset_test.cpp script/bad_input_test.cpp script/grammar_test.cpp script/material_test.cpp
                 script/reload_test.cpp script/saving_test.cpp script/typing_test.cpp)
target_link_libraries(script_test PRIVATE mote::mesh)

mote_test(image image/image_test.cpp)
target_link_libraries(image_test PRIVATE mote::image)
target_include_directories(image_test SYSTEM PRIVATE ${MOTE_STB_INCLUDE_DIR})

mote_test(gl gl/renderer_test.cpp)
target_link_libraries(gl_test PRIVATE mote::image mote_canvas)

find_package(nlohmann_json REQUIRED)
mote_test(tool tool/bake_test.cpp tool/tool_test.cpp)
target_link_libraries(tool_test PRIVATE mote::image nlohmann_json::nlohmann_json)
target_compile_definitions(tool_test PRIVATE MOTE_TOOL="$<TARGET_FILE:mote>")
add_dependencies(tool_test mote)

add_test(NAME view COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24"
                           ${CMAKE_CURRENT_SOURCE_DIR}/tool/view_test.sh $<TARGET_FILE:mote>)
set_tests_properties(view PROPERTIES TIMEOUT 300 RESOURCE_LOCK display)

mote_test(c c/c_test.cpp)
target_link_libraries(c_test PRIVATE mote::c)

# Built and run by scripts/compare.sh.
add_executable(ogre_test EXCLUDE_FROM_ALL ogre/corpus_test.cpp ogre/exact_test.cpp)
mote_test_target(ogre_test)
mote_compile_by_folder(ogre_test)
target_link_libraries(ogre_test PRIVATE mote_test_support mote::image mote_canvas)

include(docs_samples.cmake)

add_test(NAME compile_errors
         COMMAND ${CMAKE_COMMAND} -DCOMPILER=${CMAKE_CXX_COMPILER} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                 -DXSIMD=${MOTE_XSIMD_INCLUDE_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/check.cmake)
