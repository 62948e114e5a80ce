import re
from pathlib import Path
from typing import Any

from conan import ConanFile
from conan.errors import ConanInvalidConfiguration
from conan.tools.build import check_min_cppstd, cross_building
from conan.tools.files import copy
from conan.tools.scm import Version


class Farness(ConanFile):  # type: ignore[misc]
    name = "farness"
    description = "Distance metrics for C++20"
    license = "MIT"
    package_type = "header-library"
    settings: Any = "os", "arch", "compiler"
    implements = ("auto_header_only",)
    exports_sources = "include/*", "LICENSE"
    no_copy_source = True
    test_package_folder = "packaging/conan/test_package"

    def set_version(self) -> None:
        header = Path(self.recipe_folder, "include/farness/version.hpp").read_text()
        self.version = ".".join(re.findall(r"define FARNESS_VERSION_[A-Z]+ (\d+)", header))

    def requirements(self) -> None:
        self.requires("eigen/[>=3.4 <6]")

    def validate(self) -> None:
        if self.settings.get_safe("compiler.cppstd"):
            check_min_cppstd(self, 20)
        compiler = self.settings.compiler
        if compiler == "gcc" and Version(compiler.version) < "16" and not cross_building(self):
            raise ConanInvalidConfiguration(f"farness needs GCC 16, but found {compiler.version}")

    def package(self) -> None:
        copy(self, "include/*", self.source_folder, self.package_folder)
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"))

    def package_info(self) -> None:
        self.cpp_info.bindirs = []
        self.cpp_info.libdirs = []
        if self.settings.os in ("Linux", "FreeBSD"):
            self.cpp_info.system_libs = ["pthread"]
