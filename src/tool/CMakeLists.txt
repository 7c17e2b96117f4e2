option(MOTE_VIEWER "Give the tool its view command, which needs SDL2 and Dear ImGui" ${MOTE_GL})
set(MOTE_TOOL_INCLUDE_DIR "" CACHE PATH "For a cross build: a folder with the headers of CLI11, fmt and nlohmann-json")

# What the commands share with the viewer and its tests.
add_library(mote_tool_base STATIC console.cpp deferred_signals.cpp output_file.cpp playback.cpp)
target_link_libraries(mote_tool_base PUBLIC mote::image mote::mesh mote::unicode)
if(MOTE_TOOL_INCLUDE_DIR)
    target_include_directories(mote_tool_base SYSTEM PUBLIC ${MOTE_TOOL_INCLUDE_DIR})
    target_compile_definitions(mote_tool_base PUBLIC FMT_HEADER_ONLY)
else()
    find_package(CLI11 REQUIRED)
    find_package(fmt REQUIRED)
    find_package(nlohmann_json REQUIRED)
    target_link_libraries(mote_tool_base PUBLIC CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json)
endif()

add_executable(mote check.cpp describe.cpp loading.cpp main.cpp particle_files.cpp shader.cpp sim.cpp)
target_compile_definitions(mote PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote PRIVATE mote_tool_base)

if(WIN32)
    target_sources(mote_tool_base PRIVATE platform_windows.cpp)
    if(MSVC)
        target_sources(mote PRIVATE mote.manifest)
    else()
        enable_language(RC)
        target_sources(mote PRIVATE mote.rc)
        target_link_options(mote PRIVATE -static)
    endif()
else()
    find_package(TBB REQUIRED)
    target_sources(mote_tool_base PRIVATE platform_posix.cpp)
    target_link_libraries(mote_tool_base PRIVATE TBB::tbb)
endif()

if(MOTE_GL)
    # Apart from the tool, since the renderer's tests draw on it too.
    add_library(mote_canvas STATIC canvas.cpp hdr_target.cpp scene_renderer.cpp)
    mote_own_target(mote_canvas)
    target_link_libraries(mote_canvas PUBLIC mote::gl PkgConfig::MOTE_EPOXY)
    # The playground draws its bloom with the same shaders.
    foreach(stage vert frag)
        file(READ bloom.${stage} bloom_${stage})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bloom.${stage})
    endforeach()
    file(CONFIGURE OUTPUT generated/bloom_shaders.hpp CONTENT [[
inline constexpr const char* post_vertex_source = R"(#version 330 core
@bloom_vert@)";
inline constexpr const char* post_fragment_source = R"(#version 330 core
@bloom_frag@)";
]] @ONLY)
    target_include_directories(mote_canvas PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)

    target_sources(mote PRIVATE bake.cpp device.cpp flipbook.cpp framing.cpp picture_maker.cpp render.cpp)
    target_link_libraries(mote PRIVATE mote_animation mote_canvas)
    if(MOTE_VIEWER)
        add_subdirectory(view)
        target_link_libraries(mote PRIVATE mote_viewer)
    else()
        target_sources(mote PRIVATE no_viewer.cpp)
    endif()
else()
    target_sources(mote PRIVATE no_device.cpp no_pictures.cpp)
endif()

foreach(target mote mote_tool_base)
    mote_own_target(${target})
    mote_compile_by_folder(${target} main.cpp mote.manifest mote.rc platform_windows.cpp)
    # It waits on the library and on OpenGL, so optimising its own code further only slows the build.
    target_compile_options(${target} PRIVATE $<$<AND:$<CONFIG:Release>,$<COMPILE_LANG_AND_ID:CXX,GNU>>:-O1>)
endforeach()
