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
add_example(gower "0 and 1: 0\\.2875.*2 and 3: 0\\.1000")
add_example(own_fold "one pair: 2\\.07944\n.*4\\.15888")
