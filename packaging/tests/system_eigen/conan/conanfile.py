from conan import ConanFile


class SystemEigen(ConanFile):  # type: ignore[misc]
    """Stands in for Conan Center's recipe, so that the test needs no download."""

    name = "eigen"
    package_type = "header-library"

    def package_info(self) -> None:
        self.cpp_info.includedirs = [self.conf.get("user.eigen:include")]
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        self.cpp_info.set_property("cmake_file_name", "Eigen3")
        self.cpp_info.set_property("cmake_target_name", "Eigen3::Eigen")
