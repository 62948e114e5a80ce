#include <algorithm>
#include <atomic>
#include <farness/metrics/manhattan.hpp>
#include <farness/pairwise.hpp>
#include <functional>
#include <mutex>
#include <numeric>
#include <set>
#include <stdexcept>
#include <thread>
#include <vector>

#include "support/catch.hpp"

#ifdef __unix__
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace {

constexpr std::size_t count = 1500;
constexpr fn::manhattan manhattan;

std::vector<double> line() {
  std::vector<double> x(count);
  std::iota(x.begin(), x.end(), 0);
  return x;
}

TEST_CASE("progress rises to the number of pairs") {
  const auto x = line();
  const auto check = [](std::size_t pairs, const std::function<void(const fn::options&)>& run) {
    for (const unsigned threads : {1U, 4U}) {
      std::vector<std::size_t> reports;
      bool same_total = true;
      run({.threads = threads, .progress = [&](std::size_t done, std::size_t total) {
             reports.push_back(done);
             same_total = same_total && total == pairs;
           }});
      REQUIRE(reports.size() > 1);
      CHECK(same_total);
      CHECK(std::ranges::adjacent_find(reports, std::greater_equal{}) == reports.end());
      CHECK(reports.back() == pairs);
    }
  };
  check(count * count, [&](auto& how) { std::ignore = fn::pairwise(x, x, manhattan, how); });
  check(count * (count + 1) / 2, [&](auto& how) { std::ignore = fn::pairwise(x, manhattan, how); });
  check(count * (count - 1) / 2,
        [&](auto& how) { std::ignore = fn::condensed(x, manhattan, how); });
  check(count, [&](auto& how) { std::ignore = fn::paired(x, x, manhattan, how); });
}

TEST_CASE("callbacks never overlap") {
  std::atomic<int> inside = 0;
  std::atomic<bool> overlapped = false;
  const auto callback = [&](auto&&...) {
    if (++inside > 1) overlapped = true;
    std::this_thread::yield();
    --inside;
  };
  fn::for_each_block(line(), line(), manhattan, callback, {.threads = 4, .progress = callback});
  CHECK_FALSE(overlapped);
}

TEST_CASE("the work is shared among the threads asked for") {
  std::mutex lock;
  std::set<std::thread::id> seen;
  const auto threads_seen = [&] {
    const std::scoped_lock guard(lock);
    seen.insert(std::this_thread::get_id());
    return seen.size();
  };
  const auto waits_for_three = [&](double, double) {
    while (threads_seen() < 3) std::this_thread::yield();
    return 0.0;
  };
  std::ignore = fn::pairwise(std::vector<double>(300), waits_for_three, {.threads = 3});
  CHECK(seen.size() == 3);
}

TEST_CASE("an exception stops the work and reaches the caller") {
  const auto x = line();
  for (const unsigned threads : {1U, 4U}) {
    std::atomic<std::size_t> calls = 0;
    const auto give_up = [&](auto&&...) -> double {
      ++calls;
      throw std::runtime_error("enough");
    };
    CHECK_THROWS_AS(fn::pairwise(x, give_up, {.threads = threads}), std::runtime_error);
    CHECK(calls.exchange(0) <= threads);
    CHECK_THROWS_AS(fn::for_each_block(x, x, manhattan, give_up, {.threads = threads}),
                    std::runtime_error);
    CHECK(calls.exchange(0) == 1);
    CHECK_THROWS_AS(fn::condensed(x, manhattan, {.threads = threads, .progress = give_up}),
                    std::runtime_error);
    CHECK(calls.exchange(0) == 1);
  }
}

TEST_CASE("large inputs are prepared by several threads alike") {
  const Eigen::MatrixXd points = Eigen::MatrixXd::Random(400, 300);
  CHECK(fn::pairwise(fn::rows(points), manhattan, {.threads = 3}) ==
        fn::pairwise(fn::rows(points), manhattan));
}

#ifdef __unix__
TEST_CASE("a forked child can use threads again", "[fork]") {
  const auto x = line();
  const auto before = fn::pairwise(x, manhattan, {.threads = 2});
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(fn::pairwise(x, manhattan, {.threads = 2}) == before ? 0 : 1);
  }
  int status = -1;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(status == 0);
}
#endif

}  // namespace
