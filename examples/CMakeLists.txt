# Each example checks its own result, and runs as a test. They build more quickly unoptimised.
add_compile_options(-O0)

foreach(example fireworks homing_and_beam own_parts own_behaviour play_script)
    add_executable(example_${example} ${example}.cpp)
    mote_own_target(example_${example})
    target_link_libraries(example_${example} PRIVATE mote::mote)
    add_test(NAME example_${example} COMMAND example_${example} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_link_libraries(example_play_script PRIVATE mote::image)

foreach(example from_c homing_and_beam)
    set(target example_${example}_c)
    add_executable(${target} ${example}.c)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF LINKER_LANGUAGE CXX)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Werror)
    target_link_libraries(${target} PRIVATE mote::c)
    add_test(NAME ${target} COMMAND ${target} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()

set(campfire ${PROJECT_SOURCE_DIR}/effects/campfire.particle)
if(NOT MOTE_C_STATIC)
    add_test(NAME example_from_python
             COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/from_python.py $<TARGET_FILE:mote_c> ${campfire} Campfire)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(MOTE_SDL REQUIRED IMPORTED_TARGET sdl2)
foreach(example sdl_opengl sdl_geometry)
    add_executable(example_${example} ${example}.cpp)
    mote_own_target(example_${example})
    target_link_libraries(example_${example} PRIVATE mote::image mote::mesh PkgConfig::MOTE_SDL)
    # SDL connects twice, and a server that resets in between can refuse the second time.
    add_test(NAME example_${example} COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset"
                                             $<TARGET_FILE:example_${example}> ${campfire} 35)
    set_tests_properties(example_${example} PROPERTIES RESOURCE_LOCK display)
endforeach()
target_link_libraries(example_sdl_opengl PRIVATE mote::gl PkgConfig::MOTE_EPOXY)
