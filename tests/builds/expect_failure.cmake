# Runs COMMAND, which must fail and say MESSAGE. With ONE_ERROR, it must report exactly one error.
execute_process(COMMAND ${COMMAND} RESULT_VARIABLE status OUTPUT_VARIABLE said ERROR_VARIABLE said)
string(REGEX MATCHALL "error:" errors "${said}")
list(LENGTH errors error_count)
string(FIND "${said}" "${MESSAGE}" position)
if(status EQUAL 0 OR position EQUAL -1 OR (ONE_ERROR AND NOT error_count EQUAL 1))
  message(FATAL_ERROR "Expected one failure that says \"${MESSAGE}\", but got ${status}:\n${said}")
endif()
