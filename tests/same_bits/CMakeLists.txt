find_package(Threads REQUIRED)

add_executable(same_bits same_bits.cpp)
mote_own_target(same_bits)
target_include_directories(same_bits PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(same_bits PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(same_bits PRIVATE mote::mote Threads::Threads)
add_test(NAME same_bits COMMAND same_bits)
if(EMSCRIPTEN)
    # web/tests runs it in Node.js and in Chromium, so it carries its files.
    target_link_options(same_bits PRIVATE -msimd128 -Wno-version-check -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB -O1
                                          "SHELL:--embed-file '${CMAKE_CURRENT_SOURCE_DIR}'")
endif()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT BUILD_SHARED_LIBS)
    add_test(NAME kernel_symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:mote_mote>
                                         -P ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
endif()
