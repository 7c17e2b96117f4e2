pkg_check_modules(MOTE_CODECS REQUIRED IMPORTED_TARGET GLOBAL spng cgif libwebp libwebpmux)
find_path(MOTE_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_library(MOTE_SQUISH_LIBRARY squish REQUIRED)

mote_library(image bc7.cpp codec.cpp dds.cpp dds_header.cpp gif.cpp palette.cpp png.cpp rle_bmp.cpp stb.cpp webp.cpp)
mote_compile_by_folder(mote_image)
target_include_directories(mote_image SYSTEM PRIVATE ${MOTE_STB_INCLUDE_DIR})
target_link_libraries(mote_image PUBLIC mote::mote PRIVATE $<BUILD_INTERFACE:${MOTE_SQUISH_LIBRARY}> $<INSTALL_INTERFACE:squish>)
mote_link_found(mote_image MOTE_CODECS)
