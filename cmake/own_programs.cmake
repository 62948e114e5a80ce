# Settings for the project's own tests, examples and benchmarks. None of them reaches users.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(farness_strict INTERFACE)
target_link_libraries(farness_strict INTERFACE farness::farness)
if(NOT MSVC)
  target_compile_options(farness_strict INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
endif()
