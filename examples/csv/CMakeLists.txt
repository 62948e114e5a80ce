# farness-csv. These three libraries are this example's alone.
find_package(CLI11 CONFIG QUIET)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp)
find_path(LIBCSV_INCLUDE_DIR csv.h)
find_library(LIBCSV_LIBRARY csv)
if(NOT (CLI11_FOUND AND UTFCPP_INCLUDE_DIR AND LIBCSV_INCLUDE_DIR AND LIBCSV_LIBRARY))
  message(NOTICE "farness: leaving out farness-csv, which needs CLI11, libcsv and utfcpp")
  return()
endif()

# Reading and drawing, which know nothing of the metrics.
file(GLOB table_sources CONFIGURE_DEPENDS input/*.cpp output/*.cpp)
add_library(csv_tables STATIC ${table_sources})
set_target_properties(csv_tables PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(csv_tables PUBLIC .)
target_include_directories(csv_tables SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${LIBCSV_INCLUDE_DIR})
target_link_libraries(csv_tables PUBLIC farness_strict quick_to_compile PRIVATE ${LIBCSV_LIBRARY})

set(families metrics/vectors.cpp metrics/histograms.cpp metrics/others.cpp)
set(tool commands.cpp tool.cpp metrics/catalogue.cpp)
add_library(csv_tool STATIC ${families} ${tool} arguments.cpp)
set_target_properties(csv_tool PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
set_source_files_properties(${tool} PROPERTIES UNITY_GROUP tool)
if(BUILD_TESTING)
  # One file takes the least work. For someone who waits for the tool, several take the least time.
  set_source_files_properties(${families} PROPERTIES UNITY_GROUP tool)
endif()
target_link_libraries(csv_tool PUBLIC csv_tables PRIVATE CLI11::CLI11)

add_executable(farness-csv main.cpp)
target_link_libraries(farness-csv PRIVATE csv_tool)
