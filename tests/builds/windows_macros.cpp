// <windows.h> defines these, and may come before farness. The standard library and Eigen come
// first here only because on other systems they do not expect them.

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <bitset>
#include <charconv>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <thread>
#include <unordered_map>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
// NOLINTEND(readability-identifier-naming)

#include <farness/farness.hpp>

int main() {  // NOLINT(bugprone-exception-escape): that fails the test too
  const std::vector x{1.0, 4.0};
  return farness::pairwise(x, farness::manhattan{})(0, 1) == 3 ? 0 : 1;
}
