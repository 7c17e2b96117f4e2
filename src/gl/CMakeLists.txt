pkg_check_modules(MOTE_EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)
# The gpu layer is part of this library, since OpenGL is its only device.
file(GLOB gpu_sources CONFIGURE_DEPENDS ../gpu/*/*.cpp)
mote_library(gl colour_target.cpp conventions.cpp geometry.cpp programs.cpp renderer.cpp textures.cpp compute.cpp
                simulator.cpp ${gpu_sources})
mote_compile_by_folder(mote_gl)
set_source_files_properties(${gpu_sources} PROPERTIES UNITY_GROUP gpu)
target_link_libraries(mote_gl PUBLIC mote::mote)
mote_link_found(mote_gl MOTE_EPOXY)
