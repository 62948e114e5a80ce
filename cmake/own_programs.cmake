# Settings for the project's own tests, examples and benchmarks. None of them reaches users.
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

add_library(farness_strict INTERFACE)
target_link_libraries(farness_strict INTERFACE farness::farness)
if(NOT MSVC)
  target_compile_options(farness_strict INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror)
endif()

# Compiles each header as the only line of a file, in the C++20 that GCC uses unless it is told.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include include/*.hpp)
add_library(each_header OBJECT EXCLUDE_FROM_ALL)
set_target_properties(each_header PROPERTIES CXX_STANDARD 20)
target_link_libraries(each_header PRIVATE farness_strict)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT each_header/${header}.cpp CONTENT "#include <${header}>\n")
  target_sources(each_header PRIVATE ${PROJECT_BINARY_DIR}/each_header/${header}.cpp)
endforeach()
