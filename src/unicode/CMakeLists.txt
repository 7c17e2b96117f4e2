pkg_check_modules(MOTE_UTF8PROC REQUIRED IMPORTED_TARGET GLOBAL libutf8proc)

mote_library(unicode names.cpp)
target_link_libraries(mote_unicode PUBLIC mote::mote)
mote_link_found(mote_unicode MOTE_UTF8PROC)
