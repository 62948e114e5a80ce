// No route reads a byte outside its points, wherever they start and end.

#include <cstdint>
#include <cstring>
#include <farness/metrics/hamming.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/pairwise.hpp>

#include "support/catch.hpp"
#include "support/routes.hpp"
#include "support/samples.hpp"

#ifdef __unix__
#include <sys/mman.h>
#include <unistd.h>

namespace test {
namespace {

/// Memory between two pages that fault.
class fenced_memory {
 public:
  fenced_memory()
      : whole_(static_cast<char*>(
            mmap(nullptr, 3 * size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0))) {
    REQUIRE(mprotect(whole_ + size, size, PROT_READ | PROT_WRITE) == 0);
  }
  fenced_memory(const fenced_memory&) = delete;
  fenced_memory& operator=(const fenced_memory&) = delete;
  ~fenced_memory() { munmap(whole_, 3 * size); }

  /// A copy of the points that touches the upper fence, or the lower.
  template <class T>
  const T* place(const matrix<T>& points, bool upper) {
    const auto count = static_cast<std::size_t>(points.size());
    T* const first = reinterpret_cast<T*>(whole_ + (upper ? 2 * size - count * sizeof(T) : size));
    std::copy_n(points.data(), count, first);
    return first;
  }

 private:
  static constexpr std::size_t size = 65536;  // a whole number of pages on any system
  char* whole_;
};

TEMPLATE_TEST_CASE("points may touch a protected page, at any alignment", "", float, double,
                   std::uint8_t) {
  fenced_memory memory;
  dice_cup cup(50);
  for (const auto& metric : subjects<TestType>()) {
    for (Eigen::Index length = 0; length <= 130; ++length) {
      CAPTURE(metric.name, length);
      const auto points = ordinary<TestType>(metric, length % 10 == 3 ? 19 : 2, length, cup);
      const auto usual = fn::rows(points);
      for (const bool upper : {true, false}) {
        const auto x = fn::rows(memory.place(points, upper), usual.size(), usual.dimension());
        const std::size_t last = x.size() - 1;
        CHECK(identical(metric.pairwise(x, x, {}), metric.pairwise(usual, usual, {})));
        CHECK(identical(row_of({metric.pair(x[0], x[last])}),
                        row_of({metric.pair(usual[0], usual[last])})));
      }
    }
  }
}

TEST_CASE("rows of bits may touch a protected page") {
  fenced_memory memory;
  for (std::size_t length = 0; length <= 1040; ++length) {
    matrix<std::uint8_t> bytes(2, (length + 7) / 8);
    bytes.row(0).setZero();
    bytes.row(1).setConstant(0xFF);
    const auto x = fn::bit_rows(memory.place(bytes, true), 2, length);
    CHECK(fn::hamming{}(x[0], x[1]) == length);
    CHECK(fn::jaccard{}(x[1], x[1]) == 0);
    CHECK(fn::pairwise(x, fn::hamming{})(0, 1) == length);
  }
}

}  // namespace
}  // namespace test
#endif
