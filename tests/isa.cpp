#include <cstdlib>
#include <farness/isa.hpp>
#include <iostream>
#include <string>
#include <string_view>

#include "support/catch.hpp"

namespace {

TEST_CASE("FARNESS_ISA lowers the instruction set, and never raises it") {
  const char* variable = std::getenv("FARNESS_ISA");  // NOLINT(concurrency-mt-unsafe)
  [[maybe_unused]] const std::string_view limit = variable == nullptr ? "avx512" : variable;
  std::string expected = "baseline";
#if defined(__x86_64__) && !defined(FARNESS_PORTABLE)
  if (limit != "baseline" && __builtin_cpu_supports("avx2")) expected = "avx2";
  if (limit == "avx512" && __builtin_cpu_supports("avx512bw")) expected = "avx512";
#endif
  std::cout << "instruction set: " << fn::active_isa() << '\n';
  CHECK(std::string(fn::active_isa()) == expected);
}

TEST_CASE("an unknown FARNESS_ISA is refused", "[.][unknown isa]") {
  CHECK(ERROR_OF(fn::active_isa()) ==
        "FARNESS_ISA: \"sse9\" is not one of baseline, avx2 and avx512");
}

}  // namespace
