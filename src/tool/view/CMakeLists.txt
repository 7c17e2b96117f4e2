# What needs no window is apart from the rest, so that it can be tested without one.
add_library(mote_editing OBJECT
    attribute_groups.cpp
    commands.cpp
    handles.cpp
    media_list.cpp
    merge.cpp
    muting.cpp
    script_blocks.cpp
    script_editor.cpp
    shown_system.cpp
    system_costs.cpp
    templates.cpp
    timeline.cpp
    workbench.cpp)
add_library(mote_viewer OBJECT
    add_menu.cpp
    attribute_row.cpp
    block_list.cpp
    colour_editor.cpp
    cost_table.cpp
    curve_editor.cpp
    gizmo.cpp
    ground.cpp
    inspector.cpp
    outlines.cpp
    parameter_panel.cpp
    pickers.cpp
    previews.cpp
    scene_bar.cpp
    scene_handles.cpp
    theme.cpp
    transport.cpp
    view.cpp
    viewport.cpp
    widgets.cpp
    window.cpp)
foreach(target mote_editing mote_viewer)
    mote_own_target(${target})
    mote_compile_by_folder(${target})
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
endforeach()
target_link_libraries(mote_editing PRIVATE mote::mote)
target_link_libraries(mote_viewer PRIVATE mote_canvas mote_tool_base)
target_sources(mote_viewer INTERFACE $<TARGET_OBJECTS:mote_editing>)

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
