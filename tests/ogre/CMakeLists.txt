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
add_executable(ogre_adapter EXCLUDE_FROM_ALL adapter.cpp)
set_target_properties(ogre_adapter PROPERTIES CXX_STANDARD 20 CXX_EXTENSIONS OFF EXPORT_COMPILE_COMMANDS ON)
target_compile_options(ogre_adapter PRIVATE -O2 -Wall -Wextra -Wconversion -Wshadow -Werror)
target_compile_definitions(ogre_adapter PRIVATE OGRE_PLUGINS="${libraries}/OGRE/")
target_include_directories(ogre_adapter PRIVATE ${mote_root}/include)
target_include_directories(ogre_adapter SYSTEM PRIVATE ${OGRE_HEADERS})
target_link_libraries(ogre_adapter PRIVATE ${mote_root}/build/src/libmote.a ${ogre_libraries})
