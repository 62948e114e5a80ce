#pragma once

#include <cstddef>
#include <functional>

namespace farness {

/// The last, optional argument of every batch algorithm.
struct options {
  /// 0 means every core that the process may use. No thread outlives the call.
  unsigned threads = 1;
  /// Told how many pairs, or queries, are done, last with done == total. Calls never overlap. If it
  /// throws, the work stops and the exception reaches the caller.
  // NOLINTNEXTLINE(readability-redundant-member-init): lets {.threads = 2} pass -Wextra
  std::function<void(std::size_t done, std::size_t total)> progress{};
};

}  // namespace farness
