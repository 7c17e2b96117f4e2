# The C interface and what the web package needs besides, as a module with no JavaScript of
# Emscripten's. web/package/src/wasm.ts instantiates it.
set(sources draw_calls.cpp library.cpp reference.cpp)
if(NOT EMSCRIPTEN)
    # Only so that the linter has their commands.
    add_library(mote_wasm OBJECT EXCLUDE_FROM_ALL ${sources})
else()
    add_executable(mote_wasm ${sources})
endif()
mote_own_target(mote_wasm)
mote_compile_by_folder(mote_wasm)
target_link_libraries(mote_wasm PRIVATE mote::mote mote::c)
if(NOT EMSCRIPTEN)
    return()
endif()

set_target_properties(mote_wasm PROPERTIES OUTPUT_NAME mote SUFFIX .wasm)

set(exports_file ${PROJECT_SOURCE_DIR}/web/package/src/exports.ts)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${exports_file})
file(STRINGS ${exports_file} exports REGEX "^  (mote_[a-z_]+|malloc|free)\\(")
list(TRANSFORM exports REPLACE "^  ([a-z_]+).*" "_\\1")
list(JOIN exports , exports)
target_link_options(mote_wasm PRIVATE --no-entry -Wno-version-check -msimd128 -sSTANDALONE_WASM -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH
                                      -sINITIAL_MEMORY=4MB -sSTACK_SIZE=1MB -sEXPORTED_FUNCTIONS=${exports})
