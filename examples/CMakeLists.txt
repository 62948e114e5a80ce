# The library's own tests cover its kernels, so a test build leaves them out of most examples: they
# are most of the time that these take to compile. The demo preset builds everything at full speed.
add_library(quick_to_compile INTERFACE)
if(BUILD_TESTING AND NOT MSVC)
  target_compile_definitions(quick_to_compile INTERFACE FARNESS_PORTABLE=1)
  target_compile_options(quick_to_compile INTERFACE -O1)
endif()
set(with_kernels demo first_steps own_fold)

# clang-tidy reads the examples as one file, in which each main has a name of its own. So no two of
# them may declare the same global name. Nothing builds this.
add_library(examples_for_lint OBJECT EXCLUDE_FROM_ALL)
set_target_properties(examples_for_lint PROPERTIES
  UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 UNITY_BUILD_UNIQUE_ID main)
target_compile_options(examples_for_lint PRIVATE -Wno-error=return-type)  # a main needs no return
target_link_libraries(examples_for_lint PRIVATE farness_strict quick_to_compile)

function(add_program name)
  add_executable(${name} ${name}.cpp)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  target_link_libraries(${name} PRIVATE farness_strict ${ARGN})
  if(NOT name IN_LIST with_kernels)
    target_link_libraries(${name} PRIVATE quick_to_compile)
  endif()
  target_sources(examples_for_lint PRIVATE ${name}.cpp)
  target_link_libraries(examples_for_lint PRIVATE ${ARGN})
endfunction()

# Each example is also a test, which passes if the example prints the given pattern.
function(add_example name expected)
  add_program(${name})
  if(BUILD_TESTING)
    add_test(NAME example/${name} COMMAND ${name})
    set_tests_properties(example/${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  endif()
endfunction()

add_example(demo "Airport +16\\.16 km +Yelahanka New Town.*times as fast.*Within 20 km.*2 zones.*14 places in no")
set_property(TARGET demo examples_for_lint APPEND PROPERTY
  COMPILE_DEFINITIONS PLACES_FILE="${CMAKE_CURRENT_SOURCE_DIR}/data/bengaluru.csv")

add_example(first_steps "^5\n27\\.0645\n0\\.6\n2\n +0 +7 +14\n")
add_example(nearest_dealer "Yelahanka, 16\\.2 km.*KR Puram, 8\\.4 km.*Majestic, 3\\.5 km")
add_example(impossible_travel "Mumbai: 846 km[^\n]*fine\n[^\n]*7192 km[^\n]*impossible\n[^\n]*fine")
add_example(lookalike_customers "0 is 75% like customer 2, may want tea\ncustomer 1 is 40% like customer 3")
add_example(misspelt_names "Koramangala: edits 1, letter pairs 84%.*Indiranagar: edits 2.*Hebbal is unknown")
add_example(duplicate_images "^images 12 and 70000 differ in 3 bits\n$")
add_example(similar_embeddings "^embedding 42: cosine 0\\.[89].\nembedding 7: ")
add_example(outliers "^parcel 10, of 5 l and 8\\.5 kg, is 3\\.16 deviations out\n$")
add_example(similar_documents "^0\\.58 heavy monsoon[^\n]*\n0\\.29 the match")
add_example(drift "1\\.0% of requests moved\n.*3\\.0% of requests moved\n.*22\\.0% of requests moved: alert")
add_example(gower "0 and 1: 0\\.2875.*2 and 3: 0\\.1000")
add_example(own_fold "one pair: 2\\.07944\n.*4\\.15888")
add_example(manual "6/6\nsums: 25 25\nmahalanobis: 5 4\\.944[0-9]* 5\nadaptors: 3 5\\.04975 3\n\
records: 14\\.1195\n3 at 11\\.1195 km\n2 at .*1 close, 2 open, 1 zone")
if(BUILD_TESTING)
  foreach(check docs_match docs_names)
    add_test(NAME example/${check} COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
             -P ${CMAKE_CURRENT_SOURCE_DIR}/${check}.cmake)
  endforeach()
endif()

set(MPI_CXX_SKIP_MPICXX ON)
if(NOT CMAKE_CROSSCOMPILING)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(MPI_CXX_FOUND)
  add_program(sharded_search MPI::MPI_CXX)
endif()
if(MPI_CXX_FOUND AND BUILD_TESTING)
  add_test(NAME example/sharded_search COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:sharded_search>
           "-DLAUNCHER=${MPIEXEC_EXECUTABLE};${MPIEXEC_NUMPROC_FLAG};2"
           -P ${CMAKE_CURRENT_SOURCE_DIR}/same_on_two_ranks.cmake)
  # Open MPI is to talk through memory, and to run in a container that has one core and only root.
  set(open_mpi OMPI_MCA_btl=self,vader OMPI_MCA_rmaps_base_oversubscribe=1
      OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)
  set_tests_properties(example/sharded_search PROPERTIES ENVIRONMENT "${open_mpi}" TIMEOUT 120)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(csv)
endif()
