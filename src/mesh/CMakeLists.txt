mote_library(mesh obj.cpp polygon.cpp)
target_link_libraries(mote_mesh PUBLIC mote::mote)
mote_find_headers(mote_mesh MOTE_TINYOBJ_INCLUDE_DIR tiny_obj_loader.h tinyobjloader "tinyobjloader (libtinyobjloader-dev)")
