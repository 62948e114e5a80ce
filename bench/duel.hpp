#pragma once

// A duel times farness and one peer by turns, so that both meet the same noise.

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <type_traits>

namespace bench {

struct contestants {
  std::function<void()> ours;
  std::function<void()> peer;
  /// Runs both, and says whether they gave the same answer.
  std::function<bool()> agree;
  std::size_t pairs;
};

struct terms {
  std::string peer;
  /// The least ratio of the peer's time to ours that is good enough, if there is one.
  std::optional<double> target;
};

/// `stage` builds the input and hands the contestants to its argument, which times them.
using staging = std::function<void(const std::function<void(const contestants&)>&)>;

void add_duel(const std::string& name, const terms& against, const staging& stage);

/// In seconds: a rough figure, to choose between two peers.
double best_time(const std::function<void()>& work);

/// Has `main` call `add_duels`. Each file of duels keeps one at namespace scope.
struct registration {
  explicit registration(void (*add_duels)()) noexcept;
};

template <class T>
std::string name_of(const std::string& metric, std::size_t dimension) {
  return metric + (std::is_same_v<T, float> ? "/float/" : "/double/") + std::to_string(dimension);
}

/// Close enough for a baseline that is built with -ffast-math and uses the naive formula.
template <class A, class B>
bool same_answer(const A& ours, const B& theirs) {
  const auto a = ours.template cast<double>().array();
  const auto b = theirs.template cast<double>().array();
  return ((a - b).abs() <= 1e-3 * b.abs() + 1e-5 || a == b || (a.isNaN() && b.isNaN())).all();
}

/// The common case: each side writes the same matrix into `out`.
template <class Matrix>
contestants into(Matrix& out, const std::function<void()>& ours,
                 const std::function<void()>& peer) {
  return {ours, peer,
          [&out, ours, peer] {
            out.setZero();
            peer();
            const Matrix expected = out;
            out.setZero();
            ours();
            return same_answer(out, expected);
          },
          static_cast<std::size_t>(out.size())};
}

}  // namespace bench
