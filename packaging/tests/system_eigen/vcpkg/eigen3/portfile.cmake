# Installs nothing, so CMake goes on to find the system's Eigen.
set(VCPKG_POLICY_EMPTY_PACKAGE enabled)
