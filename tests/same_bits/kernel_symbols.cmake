# The AVX2 object must offer the linker no function that another object might use in place of its
# own. Those with avx2 in their names are safe, since no baseline code can name them.
execute_process(COMMAND ${NM} --demangle --print-file-name ${LIBRARY} OUTPUT_VARIABLE symbols
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "avx2\\.cpp\\.o: ?[0-9a-f]+ [TWD] [^\n]*" offered "${symbols}")
if(NOT offered MATCHES "avx2_kernels")
    message(FATAL_ERROR "the AVX2 kernels are not in ${LIBRARY}")
endif()
list(FILTER offered EXCLUDE REGEX "avx2_kernels|xsimd::avx2|__clang_call_terminate")
if(offered)
    message(FATAL_ERROR "AVX2 code could stand in for baseline code: ${offered}")
endif()
