# The tool is left out when cross-compiling, or if its libraries are missing.
if(NOT TARGET csv_tool)
  return()
endif()

add_executable(csv_tests reading.cpp results.cpp output.cpp)
set_target_properties(csv_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(csv_tests PRIVATE csv_tool catch_main)
add_test(NAME csv COMMAND csv_tests)

# For ./dev check fuzz, which builds it with Clang.
add_executable(csv_fuzz EXCLUDE_FROM_ALL fuzz.cpp)
target_link_libraries(csv_fuzz PRIVATE csv_tables)
target_link_options(csv_fuzz PRIVATE -fsanitize=fuzzer)
