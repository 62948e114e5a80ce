include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Under share/, since nothing installed depends on the architecture.
set(package_dir ${CMAKE_INSTALL_DATADIR}/farness)

install(DIRECTORY include/farness TYPE INCLUDE)
install(TARGETS farness EXPORT farness-targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT farness-targets NAMESPACE farness:: DESTINATION ${package_dir})

# Before 1.0 a minor release may break programs.
if(PROJECT_VERSION_MAJOR EQUAL 0)
  set(compatibility SameMinorVersion)
else()
  set(compatibility SameMajorVersion)
endif()
write_basic_package_version_file(farness-config-version.cmake
  COMPATIBILITY ${compatibility} ARCH_INDEPENDENT)
install(FILES cmake/farness-config.cmake ${PROJECT_BINARY_DIR}/farness-config-version.cmake LICENSE
        DESTINATION ${package_dir})
