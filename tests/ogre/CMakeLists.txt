# A project of its own, since each version of OGRE needs a separate program:
#   cmake -S tests/ogre -B FOLDER -DOGRE_PREFIX=/usr
cmake_minimum_required(VERSION 3.21)
project(ogre_reference LANGUAGES CXX)

find_path(OGRE_HEADERS OgreRoot.h PATHS ${OGRE_PREFIX}/include/OGRE NO_DEFAULT_PATH REQUIRED)
find_library(OGRE_LIBRARY OgreMain PATHS ${OGRE_PREFIX}/lib ${OGRE_PREFIX}/lib/${CMAKE_LIBRARY_ARCHITECTURE}
             NO_DEFAULT_PATH REQUIRED)
get_filename_component(libraries ${OGRE_LIBRARY} DIRECTORY)

add_executable(ogre_reference reference.cpp)
set_target_properties(ogre_reference PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS ON)
target_compile_options(ogre_reference PRIVATE -O2 -Wall -Wextra)
target_compile_definitions(ogre_reference PRIVATE OGRE_PLUGINS="${libraries}/OGRE/")
target_include_directories(ogre_reference SYSTEM PRIVATE ${OGRE_HEADERS})
target_link_libraries(ogre_reference PRIVATE ${OGRE_LIBRARY})
# conda-forge's OGRE needs the newer C++ library that lies beside it.
if(EXISTS ${libraries}/libstdc++.so.6 AND NOT OGRE_PREFIX STREQUAL "/usr")
    target_link_libraries(ogre_reference PRIVATE ${libraries}/libstdc++.so.6)
endif()

# The adapter, against the library that the main build has made.
set(mote_root ${CMAKE_CURRENT_SOURCE_DIR}/../..)
get_target_property(ogre_libraries ogre_reference LINK_LIBRARIES)
function(adapter_program name source optimisation)
    add_executable(${name} EXCLUDE_FROM_ALL ${source})
    set_target_properties(${name} PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS ON)
    target_compile_options(${name} PRIVATE ${optimisation} -Wall -Wextra -Wconversion -Wshadow -Werror)
    target_compile_definitions(${name} PRIVATE OGRE_PLUGINS="${libraries}/OGRE/")
    target_include_directories(${name} PRIVATE ${mote_root}/include ${mote_root}/src ${mote_root}/tests)
    target_include_directories(${name} SYSTEM PRIVATE ${OGRE_HEADERS})
    target_link_libraries(${name} PRIVATE ${mote_root}/build/src/libmote.a ${ogre_libraries})
endfunction()

adapter_program(ogre_adapter adapter.cpp -O2)
adapter_program(ogre_adapter_bench adapter_bench.cpp -O2)
target_compile_definitions(ogre_adapter_bench PRIVATE MOTE_SOURCE_DIR="${mote_root}")

# The benchmark configures this project too, and does not need GoogleTest.
find_package(GTest)
if(GTest_FOUND)
    find_library(OGRE_SHADER_LIBRARY OgreRTShaderSystem PATHS ${libraries} NO_DEFAULT_PATH REQUIRED)
    adapter_program(ogre_adapter_test adapter_scene_test.cpp -O0)
    target_sources(ogre_adapter_test PRIVATE adapter_files_test.cpp)
    target_compile_definitions(ogre_adapter_test PRIVATE MOTE_SOURCE_DIR="${mote_root}"
                                                         OGRE_MEDIA="${OGRE_PREFIX}/share/OGRE/Media/")
    target_include_directories(ogre_adapter_test SYSTEM PRIVATE ${OGRE_HEADERS}/RTShaderSystem)
    target_link_libraries(ogre_adapter_test PRIVATE ${OGRE_SHADER_LIBRARY} GTest::gtest_main)
endif()
