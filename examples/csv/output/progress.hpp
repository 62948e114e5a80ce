#pragma once

#include <chrono>
#include <cstddef>
#include <iosfwd>

namespace csv {

/// A bar on a terminal. It appears only once the work has proved long.
class progress_bar {
 public:
  using clock = std::chrono::steady_clock;

  /// Without a terminal it does nothing. A terminal is `shared` if the results go there too.
  progress_bar(std::ostream* terminal, bool shared,
               clock::duration delay = std::chrono::milliseconds(500))
      : terminal_(terminal), shared_(shared), next_(clock::now() + delay) {}
  progress_bar(const progress_bar&) = delete;
  progress_bar& operator=(const progress_bar&) = delete;
  ~progress_bar() { clear(); }

  void show(double share);
  /// To be called before results are written.
  void make_way() {
    if (shared_) clear();
  }

 private:
  void clear();

  std::ostream* terminal_;
  bool shared_;
  clock::time_point next_;
  bool visible_ = false;
};

}  // namespace csv
