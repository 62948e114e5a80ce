# Tests of how farness compiles and links, as opposed to what it computes.
set(CMAKE_CXX_STANDARD 20)  # all that the headers may ask of a user

function(add_failing_test name message one_error)
  add_test(NAME ${name} COMMAND ${CMAKE_COMMAND} "-DCOMMAND=${ARGN}" "-DMESSAGE=${message}"
           -DONE_ERROR=${one_error} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/expect_failure.cmake)
endfunction()

function(add_refusal macro message)
  get_target_property(eigen Eigen3::Eigen INTERFACE_INCLUDE_DIRECTORIES)
  add_failing_test(builds/refuses/${macro} "farness: ${message}" ON
    ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only -I${PROJECT_SOURCE_DIR}/include -I${eigen}
    -D${macro} ${CMAKE_CURRENT_SOURCE_DIR}/refused.cpp)
endfunction()

add_library(nothing_refused OBJECT refused.cpp)
target_link_libraries(nothing_refused PRIVATE farness_strict)
add_refusal(BARE_MATRIX "are the matrix's rows the points, or its columns?")
add_refusal(BARE_MATRIX_TO_FIT "are the matrix's rows the points, or its columns?")
add_refusal(VIEW_OF_TEMPORARY "a view of a temporary matrix would dangle")
add_refusal(VIEW_OF_TEMPORARY_REF "a view of a temporary matrix would dangle")
add_refusal(VIEW_OF_EXPRESSION "rows and cols view memory")
add_refusal(BARE_MATRIX_TO_INDEX "are the matrix's rows the points, or its columns?")
add_refusal(WRONG_QUERY "this metric takes numbers")
add_refusal(DBSCAN_KL "this takes one distance for each pair")
add_refusal(ITEMS_TO_YULE "this metric counts the flags that neither row has")
add_refusal(CONDENSED_KL "condensed keeps one distance for each pair")
add_refusal(NUMBERS_AS_PLACES "this metric takes farness::lat_lon")
add_refusal(PLACES_AS_NUMBERS "this metric takes numbers")
add_refusal(SET_BY_POSITION "this metric goes by position")
add_refusal(STRING_AS_SET "a string is not a set")
add_refusal(SET_AGAINST_FLAGS "a set metric takes two sets")
add_refusal(UNSIGNED_TO_HAMMING "a range of unsigned integers or bytes could be packed bits")
add_refusal(LAMBDA_FOR_OTHER_POINTS "the metric must be callable")
add_refusal(INTEGER_OUTPUT "these distances are not whole numbers")

foreach(program no_exceptions windows_macros)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE farness_strict)
  add_test(NAME builds/${program} COMMAND ${program})
endforeach()
target_compile_options(no_exceptions PRIVATE -fno-exceptions)
add_failing_test(builds/no_exceptions/aborts "haversine: point 17 has latitude 91.2" OFF
  ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:no_exceptions> swapped)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_library(kernels OBJECT kernels.cpp)
  target_link_libraries(kernels PRIVATE farness_strict)
  if(CMAKE_CXX_FLAGS STREQUAL -O2)
    add_test(NAME builds/kernels_are_inlined_and_vectorised
             COMMAND ${CMAKE_COMMAND} -DOBJDUMP=${CMAKE_OBJDUMP} -DOBJECT=$<TARGET_OBJECTS:kernels>
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/kernels.cmake)
  endif()

  # The symbols are compared at -O0, where the two parts have the most in common. The programs are
  # optimised: at -O0 they would share even std::abs, and its AVX copy is beyond farness's reach.
  foreach(part plain avx2)
    foreach(library ${part}_part ${part}_symbols)
      add_library(${library} OBJECT two_flags_part.cpp)
      target_link_libraries(${library} PRIVATE farness_strict)
      target_compile_definitions(${library} PRIVATE PART=${part}_part)
      target_compile_options(${library} PRIVATE $<$<STREQUAL:${part},avx2>:-mavx2>)
    endforeach()
    target_compile_options(${part}_symbols PRIVATE -O0)
  endforeach()
  add_library(two_flags_main OBJECT two_flags_main.cpp)
  target_link_libraries(two_flags_main PRIVATE farness_strict)

  add_test(NAME builds/two_flags/share_no_function
           COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DFIRST=$<TARGET_OBJECTS:plain_symbols>
                   -DSECOND=$<TARGET_OBJECTS:avx2_symbols>
                   -P ${CMAKE_CURRENT_SOURCE_DIR}/shared_symbols.cmake)
  foreach(order "plain;avx2" "avx2;plain")
    list(GET order 0 first)
    list(GET order 1 second)
    add_executable(${first}_first $<TARGET_OBJECTS:${first}_part> $<TARGET_OBJECTS:${second}_part>)
    target_link_libraries(${first}_first PRIVATE two_flags_main farness_strict)
    add_test(NAME builds/two_flags/${first}_first COMMAND ${first}_first)
  endforeach()
endif()
