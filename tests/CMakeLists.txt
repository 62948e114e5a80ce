farness_need_catch2()

set(FARNESS_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data
    CACHE PATH "Public data sets; the tests that need them are skipped if it does not exist")

add_library(catch_main INTERFACE)
target_include_directories(catch_main INTERFACE .)
if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
  target_link_libraries(catch_main INTERFACE Catch2::Catch2WithMain)
  target_compile_definitions(catch_main INTERFACE CATCH2_MAJOR_VERSION=3)
else()
  add_library(catch2_main STATIC support/catch2_main.cpp)
  target_link_libraries(catch2_main PUBLIC Catch2::Catch2)
  target_compile_options(catch2_main PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  target_link_libraries(catch_main INTERFACE catch2_main)
  # Its macros use __COUNTER__.
  target_compile_options(catch_main INTERFACE $<$<CXX_COMPILER_ID:Clang>:-Wno-c2y-extensions>)
  target_compile_definitions(catch_main INTERFACE CATCH2_MAJOR_VERSION=2)
endif()

set(FARNESS_TEST_FILTER "" CACHE STRING "Catch2 tags to leave out, such as ~[slow]")

# What a plain loop finds. It needs to see NaN.
add_library(searcher STATIC support/searcher.cpp)
target_link_libraries(searcher PRIVATE farness_strict)
if(CMAKE_CXX_FLAGS MATCHES -ffast-math)
  target_compile_options(searcher PRIVATE -fno-fast-math)
endif()

# The files of a UNITY_GROUP compile as one, and so share their kernels.
function(add_test_program name)
  add_executable(${name}_tests ${ARGN})
  set_target_properties(${name}_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  target_link_libraries(${name}_tests PRIVATE farness_strict catch_main searcher)
endfunction()

# A process picks its instruction set once, so each needs a run of its own. A CPU that lacks one
# repeats the next lower.
function(run_on_each_isa name program)
  set(isas baseline)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND NOT CMAKE_CXX_FLAGS MATCHES FARNESS_PORTABLE)
    list(APPEND isas avx2 avx512)
  endif()
  foreach(isa IN LISTS isas)
    add_test(NAME ${name}/${isa} COMMAND ${program} ${ARGN})
    set_tests_properties(${name}/${isa} PROPERTIES ENVIRONMENT FARNESS_ISA=${isa})
  endforeach()
endfunction()

# The code under test is in the subjects and simd/functions.cpp. These judge it, and need to see NaN.
set(judges
  support/routes.cpp support/twins.cpp simd/accuracy.cpp engine/memory_edges.cpp
  metrics/axioms.cpp metrics/differential.cpp metrics/hard_inputs.cpp metrics/worked_examples.cpp
  metrics/histograms.cpp search/exactness.cpp isa.cpp public_data.cpp)
add_test_program(accuracy
  support/subjects_double.cpp support/subjects_further.cpp support/subjects_float.cpp
  support/subjects_histograms.cpp simd/functions.cpp ${judges})
set_source_files_properties(${judges} PROPERTIES UNITY_GROUP judges)
if(CMAKE_CXX_FLAGS MATCHES -ffast-math)
  set_source_files_properties(${judges} PROPERTIES COMPILE_OPTIONS -fno-fast-math)
endif()
set_source_files_properties(public_data.cpp PROPERTIES
  COMPILE_DEFINITIONS FARNESS_TEST_DATA="${FARNESS_TEST_DATA}")
run_on_each_isa(accuracy accuracy_tests "~[.]${FARNESS_TEST_FILTER}")

add_test(NAME accuracy/unknown_isa COMMAND accuracy_tests "[unknown isa]")
set_tests_properties(accuracy/unknown_isa PROPERTIES ENVIRONMENT FARNESS_ISA=sse9)

if(EXISTS ${FARNESS_TEST_DATA})
  run_on_each_isa(accuracy/public_data accuracy_tests [data])
else()
  add_test(NAME accuracy/public_data COMMAND ${CMAKE_COMMAND} -E echo "no ${FARNESS_TEST_DATA}")
  set_tests_properties(accuracy/public_data PROPERTIES SKIP_REGULAR_EXPRESSION "^no ")
endif()

set(of_metrics metrics/hamming.cpp metrics/mahalanobis.cpp metrics/parameters.cpp metrics/sets.cpp
  metrics/adaptors.cpp metrics/hausdorff.cpp metrics/records.cpp metrics/text.cpp
  metrics/bytes.cpp metrics/halves.cpp)
set(of_algorithms search/interface.cpp search/points.cpp fold.cpp pairwise.cpp points.cpp
  engine/lists.cpp)
add_test_program(interface ${of_algorithms} ${of_metrics})
set_source_files_properties(${of_metrics} PROPERTIES UNITY_GROUP metrics)
set_source_files_properties(${of_algorithms} PROPERTIES UNITY_GROUP algorithms)
run_on_each_isa(interface interface_tests)

add_test_program(thread engine/threads.cpp search/threads.cpp)
add_test(NAME threads COMMAND thread_tests "~[.]${FARNESS_TEST_FILTER}")

add_test_program(allocation engine/allocation.cpp)
add_test(NAME allocation COMMAND allocation_tests)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME memory_cap COMMAND allocation_tests [capped])
endif()

if(NOT MSVC)
  add_subdirectory(builds)
endif()
add_subdirectory(csv)
add_subdirectory(sparse)
