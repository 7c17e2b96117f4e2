# Linking this gives code compiled from Mote's headers the same bits on every machine.
add_library(mote_strict_fp INTERFACE)
add_library(mote::strict_fp ALIAS mote_strict_fp)
set_target_properties(mote_strict_fp PROPERTIES EXPORT_NAME strict_fp)
if(MSVC AND CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    # Its /fp:precise still fuses multiplications with additions.
    target_compile_options(mote_strict_fp INTERFACE /clang:-fno-fast-math /clang:-ffp-contract=off)
elseif(MSVC)
    if(MSVC_VERSION LESS 1930)
        message(FATAL_ERROR "Mote needs Visual Studio 2022 or later: before that, /fp:precise fuses multiplications with additions")
    endif()
    target_compile_options(mote_strict_fp INTERFACE /fp:precise)
else()
    target_compile_options(mote_strict_fp INTERFACE -fno-fast-math -ffp-contract=off -fno-math-errno)
endif()

# The flags of the project's own code. None of them reaches a host's build.
function(mote_own_target target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:mote_strict_fp>)
    if(WIN32)
        target_compile_definitions(${target} PRIVATE NOMINMAX WIN32_LEAN_AND_MEAN)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /utf-8 /bigobj /permissive-)
    else()
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -Wshadow
                                                 $<$<BOOL:${MOTE_WERROR}>:-Werror>)
    endif()
endfunction()

function(mote_library name)
    add_library(mote_${name} ${ARGN})
    add_library(mote::${name} ALIAS mote_${name})
    mote_own_target(mote_${name})
    # Position-independent, so that a host can link it into a shared library of its own.
    set_target_properties(mote_${name} PROPERTIES EXPORT_NAME ${name} OUTPUT_NAME mote_${name} POSITION_INDEPENDENT_CODE ON
                                                  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
    target_compile_options(mote_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
    set_property(GLOBAL APPEND PROPERTY MOTE_LIBRARIES mote_${name})
endfunction()

# Finds a header-only library that only Mote's own sources include. It is looked for in a folder of
# its own, so that a cross compiler can use the build machine's copy and see no other header there.
function(mote_find_headers target variable header folder package)
    find_path(${variable} ${header} PATH_SUFFIXES ${folder} CMAKE_FIND_ROOT_PATH_BOTH)
    if(NOT ${variable})
        message(FATAL_ERROR "Building Mote needs ${header}: install ${package}, or set ${variable} to the folder that has it")
    endif()
    target_include_directories(${target} SYSTEM PRIVATE ${${variable}})
endfunction()

# Links what pkg-config found under a prefix. Once installed, it is linked by name.
function(mote_link_found target prefix)
    target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:PkgConfig::${prefix}>)
    foreach(library ${${prefix}_LIBRARIES})
        target_link_libraries(${target} PRIVATE $<INSTALL_INTERFACE:${library}>)
    endforeach()
endfunction()

# Most of a file's build is its headers, so the files of one folder are compiled as one. Those named
# after the target stay apart.
function(mote_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source ${sources})
        if(NOT source IN_LIST ARGN)
            get_filename_component(folder ${source} DIRECTORY)
            string(MAKE_C_IDENTIFIER "${folder}_all" group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endif()
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${MOTE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()
