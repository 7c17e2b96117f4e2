# A game that uses Mote in the way that WAY names. scripts/package.sh builds it away from the checkout.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(WAY STREQUAL find_package)
    find_package(mote 0.1 REQUIRED COMPONENTS gl c c_gl)
    add_executable(drawing drawing.cpp)
    target_link_libraries(drawing PRIVATE mote::gl mote::image mote::mesh)
    add_executable(from_c from_c.c)
    target_link_libraries(from_c PRIVATE mote::c)
    add_executable(drawing_from_c drawing_from_c.c)
    target_link_libraries(drawing_from_c PRIVATE mote::c_gl)
elseif(WAY STREQUAL add_subdirectory)
    add_subdirectory(${SOURCE} _deps/mote-build)
else()
    include(FetchContent)
    FetchContent_Declare(mote GIT_REPOSITORY file://${SOURCE} GIT_TAG ${COMMIT})
    FetchContent_MakeAvailable(mote)
    # For the test alone: it lets a shared and a static build use the same object files.
    set_target_properties(mote_mote PROPERTIES DEFINE_SYMBOL "")
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE mote::mote)
set_target_properties(game PROPERTIES EXPORT_COMPILE_COMMANDS ON)

if(NOT WAY STREQUAL find_package AND (TARGET mote OR TARGET same_bits OR TARGET mote_image))
    message(FATAL_ERROR "as a subproject, Mote builds more than its library")
endif()
