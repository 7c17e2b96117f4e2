# Each example checks its own result, and runs as a test.
foreach(example fireworks own_parts own_behaviour play_script)
    add_executable(example_${example} ${example}.cpp)
    mote_own_target(example_${example})
    target_link_libraries(example_${example} PRIVATE mote::mote)
    add_test(NAME example_${example} COMMAND example_${example} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
target_link_libraries(example_play_script PRIVATE mote::image)
