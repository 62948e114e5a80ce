# An overlay port: it installs the checkout that it is part of.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../.." ABSOLUTE)
set(VCPKG_BUILD_TYPE release) # header-only

vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS -DBUILD_TESTING=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup()

# vcpkg.json cannot read the version from its home in version.hpp, so it is held to it here.
include("${CURRENT_PACKAGES_DIR}/share/${PORT}/farness-config-version.cmake")
if(NOT VERSION STREQUAL PACKAGE_VERSION)
  message(FATAL_ERROR "vcpkg.json says ${VERSION}, but farness is at ${PACKAGE_VERSION}")
endif()

file(REMOVE "${CURRENT_PACKAGES_DIR}/share/${PORT}/LICENSE")
file(INSTALL "${CURRENT_PORT_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
