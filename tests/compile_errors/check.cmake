# Each mistake must give one error, in a few lines that name the part.
function(compile macro)
    execute_process(COMMAND ${COMPILER} -std=c++20 -fsyntax-only -D${macro} -I${INCLUDE} -idirafter ${XSIMD}
                            ${CMAKE_CURRENT_LIST_DIR}/missing_part.cpp
                    RESULT_VARIABLE status ERROR_VARIABLE output)
    set(status ${status} PARENT_SCOPE)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect_error macro part most_lines)
    compile(${macro})
    string(REGEX MATCHALL "error: " errors "${output}")
    string(REGEX MATCHALL "\n" lines "${output}")
    list(LENGTH errors error_count)
    list(LENGTH lines line_count)
    if(NOT error_count EQUAL 1 OR line_count GREATER most_lines
       OR NOT output MATCHES "ParticleNeedsPart<${part}, false>"
       OR NOT output MATCHES "a policy needs a part that this particle lacks")
        message(FATAL_ERROR "${macro}: ${error_count} errors in ${line_count} lines:\n${output}")
    endif()
endfunction()

compile(CORRECT)
if(NOT status EQUAL 0)
    message(FATAL_ERROR "the correct program does not compile:\n${output}")
endif()
expect_error(DECLARED mote::Size 30)
expect_error(UNDECLARED Heat 30)
expect_error(NO_LIFE mote::Life 30)
