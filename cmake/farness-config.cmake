include(CMakeFindDependencyMacro)
find_dependency(Threads)

if(NOT TARGET Eigen3::Eigen)
  # Eigen's version file rejects 5.x when asked for 3.4, and 3.4.0 when asked for a range.
  find_dependency(Eigen3 CONFIG)
  if(Eigen3_VERSION VERSION_LESS 3.4)
    set(farness_FOUND FALSE)
    set(farness_NOT_FOUND_MESSAGE "farness needs Eigen 3.4 or later, but found ${Eigen3_VERSION}")
    return()
  endif()
endif()

include(${CMAKE_CURRENT_LIST_DIR}/farness-targets.cmake)
