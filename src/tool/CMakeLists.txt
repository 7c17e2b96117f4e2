option(MOTE_VIEWER "Give the tool its view command, which needs SDL2 and Dear ImGui" ON)

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

# Apart from the tool, since the renderer's tests draw on it too.
add_library(mote_canvas STATIC canvas.cpp hdr_target.cpp  scene_renderer.cpp)
mote_own_target(mote_canvas)
target_link_libraries(mote_canvas PUBLIC mote::gl PkgConfig::MOTE_EPOXY)

add_executable(mote
    bake.cpp
    check.cpp
    console.cpp
    deferred_signals.cpp
    describe.cpp
    flipbook.cpp
    framing.cpp
    loading.cpp
    main.cpp
    output_file.cpp
    particle_files.cpp
    picture_maker.cpp
    playback.cpp
    render.cpp
    shader.cpp
    sim.cpp)
mote_own_target(mote)
mote_compile_by_folder(mote main.cpp)
# It waits on the library and on OpenGL, so optimising its own code further only slows the build.
target_compile_options(mote PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(mote PRIVATE MOTE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mote PRIVATE mote::image mote::mesh mote::unicode mote_canvas CLI11::CLI11 fmt::fmt
                                   nlohmann_json::nlohmann_json TBB::tbb)

if(MOTE_VIEWER)
    add_subdirectory(view)
    target_link_libraries(mote PRIVATE mote_viewer)
else()
    target_sources(mote PRIVATE no_viewer.cpp)
endif()
