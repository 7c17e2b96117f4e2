add_library(mote_viewer OBJECT
    colour_editor.cpp
    controls.cpp
    curve_editor.cpp
    outlines.cpp
    timeline.cpp
    view.cpp
    viewport.cpp
    window.cpp
    workbench.cpp)
mote_own_target(mote_viewer)
mote_compile_by_folder(mote_viewer)
target_compile_options(mote_viewer PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(mote_viewer PRIVATE mote_canvas fmt::fmt nlohmann_json::nlohmann_json TBB::tbb)

# Dear ImGui has no build files of its own. vcpkg and conda-forge give it a CMake package, and Debian
# a pkg-config file.
find_package(SDL2 CONFIG REQUIRED)
find_package(imgui CONFIG QUIET)
if(imgui_FOUND)
    target_link_libraries(mote_viewer PRIVATE imgui::imgui SDL2::SDL2)
else()
    pkg_check_modules(MOTE_IMGUI REQUIRED IMPORTED_TARGET GLOBAL imgui)
    list(TRANSFORM MOTE_IMGUI_INCLUDE_DIRS APPEND /backends OUTPUT_VARIABLE backend_folders)
    target_include_directories(mote_viewer SYSTEM PRIVATE ${backend_folders})
    target_link_libraries(mote_viewer PRIVATE PkgConfig::MOTE_IMGUI SDL2::SDL2)
endif()
