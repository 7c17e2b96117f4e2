# Decoding needs only headers, so that it builds for any target and adds no shared library to mote::c.
mote_library(image bc7.cpp codec.cpp dds.cpp dds_header.cpp dxt.cpp png.cpp rle_bmp.cpp stb.cpp)
mote_compile_by_folder(mote_image)
target_link_libraries(mote_image PUBLIC mote::mote)
mote_find_headers(mote_image MOTE_STB_INCLUDE_DIR stb_image.h stb "stb (libstb-dev)")

# A browser writes its own pictures.
if(NOT EMSCRIPTEN)
    find_package(ZLIB REQUIRED)
    target_sources(mote_image PRIVATE png_writer.cpp)
    target_link_libraries(mote_image PRIVATE ZLIB::ZLIB)
endif()

if(MOTE_TOOL AND MOTE_GL)
    pkg_check_modules(MOTE_CODECS REQUIRED IMPORTED_TARGET GLOBAL cgif libwebp libwebpmux)
    add_library(mote_animation STATIC gif.cpp palette.cpp webp.cpp)
    mote_own_target(mote_animation)
    mote_compile_by_folder(mote_animation)
    target_link_libraries(mote_animation PUBLIC mote::image PRIVATE PkgConfig::MOTE_CODECS)
endif()
