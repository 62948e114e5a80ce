#include "sweep/routes.hpp"

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "duel.hpp"

namespace bench {
namespace {

/// No cell is to fall below this share of its loop's speed.
constexpr double least_ratio = 0.9;

template <class T, class Result = real_for<T>>
struct stage {
  const subject<T>& entry;
  matrix<T> x;
  matrix<T> y;
  std::unique_ptr<calls<Result>> ours = entry.ours(x, y);
  matrix<Result> all = matrix<Result>(x.rows(), y.rows());
  matrix<Result> out = {};
  std::function<void(const loop_task<T, Result>&)> loop = entry.peer.matrix;

  void choose_loop() {
    const auto time = [&](const auto& one) { return best_time([&] { one(task_of(x, y, all)); }); };
    if (entry.preparing_peer && time(entry.preparing_peer) < time(loop)) {
      loop = entry.preparing_peer;
    }
  }

  /// The loop's distances from one row of `from` to the rows of y from `first` on.
  void loop_row(const matrix<T>& from, Eigen::Index i, Eigen::Index first, Result* target) const {
    const auto d = static_cast<std::size_t>(y.cols());
    entry.peer.matrix(
        {&from(i, 0), 1, &y(first, 0), static_cast<std::size_t>(y.rows() - first), d, target});
  }

  contestants sides(Eigen::Index results, Eigen::Index pairs, const std::function<void()>& mine,
                    const std::function<void()>& theirs) {
    out.resize(1, results);
    contestants both = into(out, mine, theirs);
    both.pairs = static_cast<std::size_t>(pairs);
    return both;
  }

  contestants pair_by_pair() {
    return sides(
        x.rows(), x.rows(), [&] { ours->pair_by_pair(out.data()); },
        [&] {
          const auto [a, n, b, m, d, target] = task_of(x, y, out);
          for (std::size_t i = 0; i < n; ++i) target[i] = entry.peer.pair(a + i * d, b + i * d, d);
        });
  }

  contestants paired() {
    return sides(
        x.rows(), x.rows(), [&] { ours->paired(out.data()); },
        [&] { entry.peer.paired(task_of(x, y, out)); });
  }

  contestants pairwise() {
    choose_loop();
    return sides(
        all.size(), all.size(), [&] { ours->pairwise(out.data()); },
        [&] { loop(task_of(x, y, out)); });
  }

  contestants condensed() {
    const Eigen::Index pairs = y.rows() * (y.rows() - 1) / 2;
    return sides(
        pairs, pairs, [&] { ours->condensed(out.data()); },
        [&] {
          Result* next = out.data();
          for (Eigen::Index i = 0; i + 1 < y.rows(); next += y.rows() - ++i) {
            loop_row(y, i, i + 1, next);
          }
        });
  }

  contestants blocks() {
    choose_loop();
    return sides(
        1, all.size(), [&] { ours->blocks(out.data()); },
        [&] {
          loop(task_of(x, y, all));
          out(0) = all.row(0).sum();
        });
  }

  contestants nearest(bool one_by_one) {
    static constexpr Eigen::Index k = 7;
    choose_loop();
    return sides(
        x.rows() * k, all.size(), [&, one_by_one] { ours->nearest(k, one_by_one, out.data()); },
        [&] {
          loop(task_of(x, y, all));
          for (Eigen::Index q = 0; q < x.rows(); ++q) {
            std::ranges::partial_sort_copy(all.row(q), out.row(0).segment(q * k, k));
          }
        });
  }

  /// Takes in about one pair in 200, and lies between two distances so that rounding does not
  /// matter.
  double radius_among(const matrix<T>& from) {
    choose_loop();
    loop(task_of(from, y, all));
    std::vector<Result> sorted(all.data(), all.data() + all.size());
    std::ranges::sort(sorted);
    // Near 0, a loop that cancels gives noise of either sign.
    const auto apart = [](Result a, Result b) {
      return b - a > std::abs(b) / 10'000 && std::abs(b) > 1e-5;
    };
    const auto below = std::adjacent_find(
        sorted.begin() + all.size() / 200 + (&from == &y ? y.rows() : 0), sorted.end() - 2, apart);
    return (below[0] + below[1]) / 2;
  }

  contestants pairs_within() {
    const double radius = radius_among(y);
    return sides(
        1, all.size() / 2, [&, radius] { ours->pairs_within(radius, out.data()); },
        [&, radius] {
          out(0) = 0;
          for (Eigen::Index i = 0; i + 1 < y.rows(); ++i) {
            loop_row(y, i, i + 1, all.data());
            out(0) += static_cast<Result>(
                (all.row(0).head(y.rows() - i - 1).array() <= static_cast<Result>(radius)).count());
          }
        });
  }

  contestants within(bool one_by_one) {
    const double radius = radius_among(x);
    return sides(
        x.rows(), all.size(),
        [&, radius, one_by_one] { ours->within(radius, one_by_one, out.data()); },
        [&, radius] {
          loop(task_of(x, y, all));
          for (Eigen::Index q = 0; q < x.rows(); ++q) {
            std::vector<std::pair<Result, Eigen::Index>> found;
            for (Eigen::Index j = 0; j < y.rows(); ++j) {
              if (all(q, j) <= radius) found.emplace_back(all(q, j), j);
            }
            std::ranges::sort(found);
            out(q) = found.empty() ? 0 : found[0].first;
          }
        });
  }

  contestants nearest_other() {
    choose_loop();
    return sides(
        y.rows(), all.size(), [&] { ours->nearest_other(out.data()); },
        [&] {
          loop(task_of(y, y, all));
          all.diagonal().setConstant(std::numeric_limits<Result>::max());
          out = all.rowwise().minCoeff().transpose();
        });
  }
};

}  // namespace

template <class T>
void add_routes(const subject<T>& entry) {
  const auto shared = std::make_shared<const subject<T>>(entry);
  for (const std::size_t d : entry.widths) {
    const auto add = [&](const std::string& route, Eigen::Index n, Eigen::Index m, auto contest) {
      const std::string name = "sweep/" + route + '/' + entry.name + '/' + std::to_string(d);
      add_duel(name, {"loop", least_ratio}, [=](const auto& time) {
        stage<T> set{*shared, shared->points(n, d, 11), shared->points(m, d, 12)};
        time(std::invoke(contest, set));
      });
    };
    // Fewer long points, so that the slowest loops finish.
    const Eigen::Index some = d < 100 ? 211 : 83;
    add("pair", some, some, &stage<T>::pair_by_pair);
    add("paired", 5 * some, 5 * some, &stage<T>::paired);
    add("one_against_many", 1, 11 * some, &stage<T>::pairwise);
    if (entry.from_memory && d < 100) {
      add("one_against_a_million", 1, 1'000'003, &stage<T>::pairwise);
    }
    add("small_matrix", 5, 7, &stage<T>::pairwise);
    add("matrix", some - 40, some, &stage<T>::pairwise);
    add("blocks", some - 40, some, &stage<T>::blocks);
    if (entry.symmetric) add("condensed", 1, some, &stage<T>::condensed);
    if (!entry.searches) continue;
    add("nearest", 5, 23 * some, [](stage<T>& set) { return set.nearest(true); });
    add("nearest_each", 19, 11 * some, [](stage<T>& set) { return set.nearest(false); });
    add("within", 5, 23 * some, [](stage<T>& set) { return set.within(true); });
    add("within_each", 19, 11 * some, [](stage<T>& set) { return set.within(false); });
    if (entry.symmetric) add("pairs_within", 3 * some, 3 * some, &stage<T>::pairs_within);
    add("nearest_others", 2 * some, 2 * some, &stage<T>::nearest_other);
  }
}

template void add_routes(const subject<float>&);
template void add_routes(const subject<double>&);
template void add_routes(const subject<std::uint8_t>&);
template void add_routes(const subject<std::int8_t>&);
template void add_routes(const subject<char>&);
template void add_routes(const subject<std::int32_t>&);
template void add_routes(const subject<std::uint64_t>&);

}  // namespace bench
