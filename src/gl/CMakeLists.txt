pkg_check_modules(MOTE_EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)

mote_library(gl renderer.cpp shaders.cpp textures.cpp)
target_link_libraries(mote_gl PUBLIC mote::mote PRIVATE PkgConfig::MOTE_EPOXY)
