# Each example is also a test, which passes if the example prints the given pattern.
function(add_example name expected)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE farness_strict)
  if(BUILD_TESTING)
    add_test(NAME example/${name} COMMAND ${name})
    set_tests_properties(example/${name} PROPERTIES PASS_REGULAR_EXPRESSION "${expected}")
  endif()
endfunction()

add_example(demo "Airport +16\\.16 km +Yelahanka New Town.*times as fast.*Within 20 km.*2 zones.*14 places in no")
target_compile_definitions(demo PRIVATE PLACES_FILE="${CMAKE_CURRENT_SOURCE_DIR}/data/bengaluru.csv")

add_example(first_steps "^5\n27\\.0645\n0\\.6\n2\n +0 +7 +14\n")
add_example(nearest_dealer "Yelahanka, 16\\.2 km.*KR Puram, 8\\.4 km.*Majestic, 3\\.5 km")
add_example(impossible_travel "Mumbai: 845 km[^\n]*fine\n[^\n]*7192 km[^\n]*impossible\n[^\n]*fine")
add_example(lookalike_customers "0 is 75% like customer 2, may want tea\ncustomer 1 is 40% like customer 3")
add_example(misspelt_names "Koramangala: edits 1, letter pairs 84%.*Indiranagar: edits 2.*Hebbal is unknown")
add_example(duplicate_images "^images 12 and 70000 differ in 3 bits\n$")
add_example(similar_embeddings "^embedding 42: cosine 0\\.[89].\nembedding 7: ")
add_example(similar_documents "^0\\.58 heavy monsoon[^\n]*\n0\\.29 the match")
add_example(outliers "^parcel 10, of 5 l and 8\\.5 kg, is 3\\.17 deviations out\n$")
add_example(drift "1\\.0% of requests moved\n.*3\\.0% of requests moved\n.*22\\.0% of requests moved: alert")
add_example(gower "0 and 1: 0\\.2875.*2 and 3: 0\\.1000")
add_example(own_fold "one pair: 2\\.07944\n.*4\\.15888")

set(MPI_CXX_SKIP_MPICXX ON)
if(NOT CMAKE_CROSSCOMPILING)
  find_package(MPI QUIET COMPONENTS CXX)
endif()
if(MPI_CXX_FOUND)
  add_executable(sharded_search sharded_search.cpp)
  target_link_libraries(sharded_search PRIVATE farness_strict MPI::MPI_CXX)
endif()
if(MPI_CXX_FOUND AND BUILD_TESTING)
  add_test(NAME example/sharded_search COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:sharded_search>
           "-DLAUNCHER=${MPIEXEC_EXECUTABLE};${MPIEXEC_NUMPROC_FLAG};2"
           -P ${PROJECT_SOURCE_DIR}/tests/same_on_two_ranks.cmake)
  # Open MPI is to talk through memory, and to run in a container that has one core and only root.
  set(open_mpi OMPI_MCA_btl=self,vader OMPI_MCA_rmaps_base_oversubscribe=1
      OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1)
  set_tests_properties(example/sharded_search PROPERTIES ENVIRONMENT "${open_mpi}" TIMEOUT 120)
endif()

if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(csv)
endif()
