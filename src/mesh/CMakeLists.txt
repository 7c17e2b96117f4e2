pkg_check_modules(MOTE_TINYOBJ REQUIRED IMPORTED_TARGET GLOBAL tinyobjloader)

mote_library(mesh obj.cpp polygon.cpp)
target_link_libraries(mote_mesh PUBLIC mote::mote )
mote_link_found(mote_mesh MOTE_TINYOBJ)
