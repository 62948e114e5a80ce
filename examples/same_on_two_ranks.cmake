# Passes if PROGRAM prints the same under LAUNCHER as it does alone.
execute_process(COMMAND ${PROGRAM} OUTPUT_VARIABLE alone COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${LAUNCHER} ${PROGRAM} OUTPUT_VARIABLE sharded COMMAND_ERROR_IS_FATAL ANY)
if(NOT alone MATCHES "[0-9]+ at [0-9]+" OR NOT alone STREQUAL sharded)
  message(FATAL_ERROR "alone:\n${alone}\nsharded:\n${sharded}")
endif()
