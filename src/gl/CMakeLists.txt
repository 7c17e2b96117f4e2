pkg_check_modules(MOTE_EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)

mote_library(gl colour_target.cpp conventions.cpp geometry.cpp programs.cpp renderer.cpp textures.cpp)
mote_compile_by_folder(mote_gl)
target_link_libraries(mote_gl PUBLIC mote::mote )
mote_link_found(mote_gl MOTE_EPOXY)
