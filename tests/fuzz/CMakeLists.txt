# scripts/fuzz.sh builds and runs these.
foreach(reader script code material dds fga obj)
    add_executable(fuzz_${reader} EXCLUDE_FROM_ALL ${reader}.cpp)
    mote_own_target(fuzz_${reader})
    target_link_libraries(fuzz_${reader} PRIVATE mote::image mote::mesh)
    target_link_options(fuzz_${reader} PRIVATE -fsanitize=fuzzer)
endforeach()
