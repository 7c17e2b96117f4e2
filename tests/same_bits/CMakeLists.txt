find_package(Threads REQUIRED)

add_executable(same_bits same_bits.cpp)
mote_own_target(same_bits)
target_include_directories(same_bits PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(same_bits PRIVATE MOTE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(same_bits PRIVATE mote::mote Threads::Threads)
add_test(NAME same_bits COMMAND same_bits)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT BUILD_SHARED_LIBS)
    add_test(NAME kernel_symbols COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:mote_mote>
                                         -P ${CMAKE_CURRENT_SOURCE_DIR}/kernel_symbols.cmake)
endif()
