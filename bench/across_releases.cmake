# The programs that are built against both today's Mote and a release's.
find_package(TBB REQUIRED)
foreach(name frame reading)
    add_executable(bench_${name} ${CMAKE_CURRENT_LIST_DIR}/${name}.cpp)
    target_compile_features(bench_${name} PRIVATE cxx_std_20)
    target_compile_definitions(bench_${name} PRIVATE MOTE_SOURCE_DIR="${CMAKE_CURRENT_LIST_DIR}/..")
    target_link_libraries(bench_${name} PRIVATE mote::image mote::mesh TBB::tbb)
endforeach()
