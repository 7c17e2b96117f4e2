# Defines mote::mote and mote::strict_fp, and those of mote::image, mote::mesh, mote::unicode,
# mote::gl, mote::c and mote::c_gl that were built.
include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET mote::mote)
    include(${CMAKE_CURRENT_LIST_DIR}/mote-targets.cmake)
    if(TARGET mote::image)
        # Only a host that links mote::image needs it.
        find_package(ZLIB QUIET)
    endif()
    find_path(MOTE_XSIMD_INCLUDE_DIR xsimd/xsimd.hpp)
    if(MOTE_XSIMD_INCLUDE_DIR)
        set_property(TARGET mote::mote APPEND PROPERTY INTERFACE_INCLUDE_DIRECTORIES ${MOTE_XSIMD_INCLUDE_DIR})
    endif()
endif()

get_property(mote_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
if(NOT MOTE_XSIMD_INCLUDE_DIR AND CXX IN_LIST mote_languages)
    set(mote_FOUND FALSE)
    set(mote_NOT_FOUND_MESSAGE "Mote's C++ headers need xsimd: install it, or set MOTE_XSIMD_INCLUDE_DIR")
endif()
foreach(mote_part ${mote_FIND_COMPONENTS})
    if(NOT TARGET mote::${mote_part} AND mote_FIND_REQUIRED_${mote_part})
        set(mote_FOUND FALSE)
        set(mote_NOT_FOUND_MESSAGE "this Mote was built without mote::${mote_part}")
    endif()
endforeach()
