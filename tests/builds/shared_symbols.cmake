# Fails if the object files FIRST and SECOND both define a function of farness, for the linker would
# then keep one copy for both.
cmake_minimum_required(VERSION 4.4)
foreach(object FIRST SECOND)
  execute_process(COMMAND ${NM} --defined-only ${${object}}
                  OUTPUT_VARIABLE symbols COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [WT] _ZZ?NK?7farness[^\n]*" ${object}_functions "${symbols}")
  if(NOT ${object}_functions)
    message(FATAL_ERROR "${${object}} defines no function of farness")
  endif()
endforeach()
# Implicit destructors cannot be kept apart, and only pass the call on to their members.
list(FILTER FIRST_functions EXCLUDE REGEX "D[12]Ev$")
foreach(function IN LISTS FIRST_functions)
  if(function IN_LIST SECOND_functions)
    message(SEND_ERROR "Both files define${function}")
  endif()
endforeach()
