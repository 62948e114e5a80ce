// How much the library allocates, and what happens when it cannot. This file replaces the global
// operator new, and so is a program of its own.

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <farness/dbscan.hpp>
#include <farness/metrics/cosine.hpp>
#include <farness/metrics/jaccard.hpp>
#include <farness/metrics/kl_divergence.hpp>
#include <farness/metrics/manhattan.hpp>
#include <farness/metrics/wasserstein.hpp>
#include <farness/pairwise.hpp>
#include <new>
#include <numeric>
#include <set>
#include <vector>

#include "support/catch.hpp"

#ifdef __linux__
#include <sys/resource.h>
#endif

namespace {

std::atomic<std::size_t> live_bytes;
std::atomic<std::size_t> peak_bytes;
/// The allocation that brings this to 0 fails.
std::atomic<std::int64_t> countdown;

constexpr std::size_t header = alignof(std::max_align_t);

constexpr std::size_t header_words = header / sizeof(std::size_t);

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  auto* block = --countdown == 0 ? nullptr : static_cast<std::size_t*>(std::malloc(header + size));
  if (block == nullptr) throw std::bad_alloc();
  *block = size;
  peak_bytes = std::max(peak_bytes.load(), live_bytes += size);
  return block + header_words;
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  if (memory == nullptr) return;
  std::size_t* block = static_cast<std::size_t*>(memory) - header_words;
  live_bytes -= *block;
  std::free(block);
}

void* operator new[](std::size_t size) { return operator new(size); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

namespace {

using points = fn::distance_matrix<float>;
constexpr std::size_t megabyte = std::size_t{1} << 20;
constexpr auto ignore_block = [](auto, auto, const auto&) {};

/// Eigen calls malloc, so this leaves the result out.
template <class Action>
std::size_t working_memory(const Action& action) {
  const std::size_t before = live_bytes;
  peak_bytes = before;
  action();
  return peak_bytes - before;
}

/// Fails the first allocation, then the second, and so on until the action gets through.
template <class Action>
void check_each_failure(const Action& action) {
  for (std::int64_t failing = 1;; ++failing) {
    const std::size_t before = live_bytes;
    bool thrown = false;
    countdown = failing;
    try {
      action();
    } catch (const std::bad_alloc&) {
      thrown = true;
    }
    const bool reached = countdown.exchange(0) <= 0;
    const std::size_t after = live_bytes;
    CAPTURE(failing);
    REQUIRE(after == before);
    REQUIRE(thrown == reached);
    if (!reached) {
      CHECK(failing > 3);
      return;
    }
  }
}

TEST_CASE("a pair of vectors allocates nothing, however long or strided") {
  const Eigen::MatrixXf x = Eigen::MatrixXf::Random(5000, 2).cwiseAbs();
  const Eigen::MatrixXf across = x.transpose();
  const auto check = [&](const auto& metric) {
    CAPTURE(metric.name);
    float sum = 0;
    CHECK(working_memory([&] {
            sum = metric(x.col(0), x.col(1)) + metric(across.row(0), across.row(1));
          }) == 0);
    CHECK(sum > 0);
  };
  check(fn::manhattan{});
  check(fn::cosine{});
  check(fn::kl_divergence{});
  check(fn::wasserstein{});
}

TEST_CASE("a failed allocation reaches the caller and leaks nothing") {
  const points x = points::Random(300, 500);
  const std::vector<std::set<int>> sets{{1, 2}, {2, 3}, {4}};
  for (const unsigned threads : {1U, 3U}) {
    const fn::options settings{.threads = threads};
    check_each_failure([&] { std::ignore = fn::pairwise(fn::rows(x), fn::cosine{}, settings); });
    check_each_failure([&] { std::ignore = fn::condensed(sets, fn::jaccard{}, settings); });
    check_each_failure([&] {
      fn::for_each_block(fn::rows(x), fn::rows(x), fn::cosine{}, ignore_block, settings);
    });
    check_each_failure([&] {
      const fn::search_index index(fn::rows(x.topLeftCorner(140, 20)), fn::cosine{});
      std::ignore = fn::dbscan(index, {.eps = 0.5}, settings);
    });
  }
}

TEST_CASE("an exception in a worker leaks nothing") {
  const points x = points::Random(600, 20);
  const auto give_up = [](auto, auto) { throw std::runtime_error("enough"); };
  const auto attempt = [&] {
    try {
      std::ignore = fn::pairwise(fn::rows(x), fn::cosine{}, {.threads = 3, .progress = give_up});
    } catch (const std::runtime_error&) {
      return true;
    }
    return false;
  };
  const std::size_t before = live_bytes;
  const bool thrown = attempt();
  const std::size_t after = live_bytes;
  CHECK(thrown);
  CHECK(after == before);
}

TEST_CASE("an index takes its points, and half as much again or 100 bytes each") {
  constexpr std::size_t count = 20'000;
  for (const std::size_t length : {2U, 16U, 100U}) {
    CAPTURE(length);
    const points x = points::Random(count, static_cast<Eigen::Index>(length));
    const std::size_t before = live_bytes;
    const fn::search_index index(fn::rows(x), fn::cosine{});
    const std::size_t bytes_each = (live_bytes - before) / count;
    CHECK(bytes_each <= 4 * length + std::max<std::size_t>(2 * length, 100));
    CHECK(working_memory([&] { std::ignore = index.nearest_each(fn::rows(x.topRows(500)), 10); }) <
          4 * megabyte);
  }
}

TEST_CASE("DBSCAN on equal points takes linear memory") {
  constexpr std::size_t count = 20'000;
  const points x = points::Ones(count, 20);
  for (const auto strategy :
       {fn::search_strategy::automatic, fn::search_strategy::scan, fn::search_strategy::kd_tree}) {
    const fn::search_index index(fn::rows(x), fn::cosine{}, strategy);
    fn::clustering result;
    CHECK(working_memory([&] { result = fn::dbscan(index, {.eps = 0.1}); }) <
          100 * count + megabyte);
    CHECK(result.labels == std::vector(count, 0));
  }
}

TEST_CASE("a pair in memory is never copied") {
  const std::vector<float> a(100'000, 1);
  const std::vector<std::uint8_t> b(100'000, 1);
  const Eigen::MatrixXd strided = Eigen::MatrixXd::Ones(2, 100'000);
  double sum = 0;
  CHECK(working_memory([&] {
          sum = fn::cosine{}(a, b) + fn::manhattan{}(strided.row(1), a) +
                fn::jaccard{}(fn::bits(b), fn::bits(b));
        }) == 0);
  CHECK_NEAR(sum, 0, 1e-20);
}

TEST_CASE("working memory is a copy of each input and a few megabytes, at any size") {
  for (const auto& [count, length] :
       {std::pair{1000, 100}, {10'000, 100}, {3, 1'000'000}, {70, 30'000}}) {
    CAPTURE(count, length);
    const points x = points::Random(count, length);
    const auto copy = static_cast<std::size_t>(x.size()) * sizeof(float);
    const std::size_t used = working_memory(
        [&] { fn::for_each_block(fn::rows(x), fn::rows(x), fn::cosine{}, ignore_block); });
    CHECK(used <= 2 * copy + 4 * megabyte);
  }
}

TEST_CASE("an impossible size is refused before anything is allocated") {
  const float one = 0;
  const auto endless = fn::rows(&one, std::size_t{1} << 40, 0);
  std::string error;
  CHECK(working_memory([&] { error = LENGTH_ERROR_OF(fn::pairwise(endless, fn::cosine{})); }) <
        1024);
  CHECK_MENTIONS(error, "more than memory can address");
}

#ifdef __linux__
TEST_CASE("more than 2^32 pairs stream through 256 MB", "[.][capped]") {
  const rlimit cap{256 * megabyte, 256 * megabyte};
  REQUIRE(setrlimit(RLIMIT_AS, &cap) == 0);
  constexpr std::uint64_t n = 70'001;
  std::vector<double> line(n);
  std::iota(line.begin(), line.end(), 0);

  std::uint64_t sum = 0;
  std::size_t last_done = 0;
  fn::for_each_block(
      line, line, fn::manhattan{},
      [&](auto, auto, const auto& block) { sum += static_cast<std::uint64_t>(block.sum()); },
      {.threads = 2, .progress = [&](std::size_t done, std::size_t) { last_done = done; }});
  CHECK(last_done == n * n);
  CHECK(sum == (n * n * n - n) / 3);
  CHECK_THROWS_AS(fn::pairwise(line, fn::manhattan{}), std::bad_alloc);
}
#endif

}  // namespace
