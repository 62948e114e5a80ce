#pragma once

#include <atomic>
#include <cstddef>
#include <exception>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/engine/function_ref.hpp>
#include <farness/options.hpp>
#include <mutex>
#include <thread>
#include <vector>

#ifdef __linux__
#include <sched.h>
#endif

namespace farness::detail::inline FARNESS_FLAGS {

inline std::size_t usable_cores() {
#ifdef CPU_COUNT
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0) {
    return static_cast<std::size_t>(CPU_COUNT(&cores));
  }
#endif
  return larger(std::thread::hardware_concurrency(), 1);
}

/// Runs numbered tasks on the calling thread and some others, which end before `run` returns.
class crew {
 public:
  crew(std::size_t tasks, unsigned threads)
      : tasks_(tasks), size_(smaller(tasks, threads == 0 ? usable_cores() : threads)) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool stopped() const { return stopped_; }

  /// Calls `work(task, worker)` for each task. The first exception stops the rest and is rethrown.
  void run(function_ref<void(std::size_t, std::size_t)> work) {
    if (size_ > 1) {
      run_together(work);
    } else {
      for (std::size_t task = 0; task < tasks_ && !stopped_; ++task) work(task, 0);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

  /// Runs a user's callback from within a task: never two at once, and none after a failure.
  void in_turn(function_ref<void()> callback) {
    const std::scoped_lock turn(callbacks_);
    if (!stopped_) guard(callback);
  }

 private:
  void run_together(function_ref<void(std::size_t, std::size_t)> work) {
    const auto take_tasks = [&](std::size_t worker) {
      guard([&] {
        for (std::size_t task = next_++; task < tasks_ && !stopped_; task = next_++) {
          work(task, worker);
        }
      });
    };
    std::vector<std::thread> helpers;
    guard([&] {
      for (std::size_t worker = 1; worker < size_; ++worker) {
        helpers.emplace_back(take_tasks, worker);
      }
    });
    take_tasks(0);
    for (std::thread& helper : helpers) helper.join();
  }

  void guard(function_ref<void()> action) {
#ifdef __cpp_exceptions
    try {
      action();
    } catch (...) {
      if (!stopped_.exchange(true)) failure_ = std::current_exception();
    }
#else
    action();
#endif
  }

  std::size_t tasks_;
  std::size_t size_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<bool> stopped_ = false;
  std::exception_ptr failure_;
  std::mutex callbacks_;
};

/// Reports a crew's progress to the user.
class progress_meter {
 public:
  progress_meter(crew& workers, const options& settings, std::size_t total)
      : workers_(&workers), settings_(&settings), total_(total) {}

  void add(std::size_t pairs) {
    if (!settings_->progress || pairs == 0) return;
    workers_->in_turn([&] { settings_->progress(done_ += pairs, total_); });
  }

 private:
  crew* workers_;
  const options* settings_;
  std::size_t total_;
  std::size_t done_ = 0;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
