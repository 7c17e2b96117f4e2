# Builds the programs of an earlier release against today's installed Mote, and opens its files with
# today's tool. RELEASE is a folder that holds that release's tree. scripts/released.sh runs this.
cmake_minimum_required(VERSION 3.21)
project(released LANGUAGES C CXX)
enable_testing()

find_package(mote REQUIRED COMPONENTS image mesh gl c)
find_package(PkgConfig REQUIRED)
pkg_check_modules(WINDOW REQUIRED IMPORTED_TARGET sdl2 epoxy)
find_program(TOOL mote REQUIRED PATHS ${CMAKE_PREFIX_PATH}/bin NO_DEFAULT_PATH)
include(../doc_samples.cmake)

function(released_test name)
    add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${RELEASE})
endfunction()

# A C++ program is compiled again, with today's headers. A C program is not, so it keeps its own.
function(released_program source)
    get_filename_component(name ${source} NAME_WE)
    add_executable(${name} ${source})
    if(source MATCHES "\\.c$")
        target_include_directories(${name} PRIVATE ${RELEASE}/include)
        target_link_libraries(${name} PRIVATE $<TARGET_FILE:mote::c>)
        set_target_properties(${name} PROPERTIES BUILD_RPATH $<TARGET_FILE_DIR:mote::c>)
    else()
        target_link_libraries(${name} PRIVATE mote::image mote::mesh mote::gl PkgConfig::WINDOW)
    endif()
    if(name MATCHES "^sdl_")
        # The OpenGL one goes by the clock, so it needs many frames to show a flame, and one thread to draw them slowly.
        released_test(${name} xvfb-run --auto-servernum "--server-args=-screen 0 1280x800x24 -noreset" $<TARGET_FILE:${name}>
                      effects/campfire.particle $<IF:$<STREQUAL:${name},sdl_opengl>,150,35>)
        set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display ENVIRONMENT LP_NUM_THREADS=1)
    else()
        released_test(${name} ${name})
    endif()
endfunction()

write_doc_samples(${RELEASE} samples)
file(GLOB examples ${RELEASE}/examples/*.c ${RELEASE}/examples/*.cpp)
set(programs ${examples} ${samples})
list(FILTER programs INCLUDE REGEX "\\.c(pp)?$")
foreach(source ${programs})
    released_program(${source})
endforeach()
released_test(from_python python3 examples/from_python.py $<TARGET_FILE:mote::c> effects/campfire.particle Campfire)

list(FILTER samples INCLUDE REGEX "\\.particle$")
set(check ${CMAKE_CURRENT_SOURCE_DIR}/check.py ${RELEASE})
released_test(c_interface python3 ${check} c-interface $<TARGET_FILE:mote::c> ${CMAKE_PREFIX_PATH}/include)
released_test(words python3 ${check} words ${TOOL})
released_test(files python3 ${check} files ${TOOL} ${samples})
