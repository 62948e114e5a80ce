#pragma once

// The sweep's calls into farness, and the layouts in which it hands points over.

#include <array>
#include <farness/farness.hpp>
#include <optional>
#include <string_view>
#include <vector>

#include "sweep/routes.hpp"

namespace bench {

namespace fn = farness;

// A layout is made from a row-major matrix, and has `points()`.

template <class Matrix>
struct in_matrix {
  static constexpr std::string_view name = Matrix::IsRowMajor ? "rows" : "column_major";
  Matrix numbers;

  explicit in_matrix(const auto& given) : numbers(given.template cast<typename Matrix::Scalar>()) {}
  [[nodiscard]] auto points() const { return fn::rows(numbers); }
};

template <class Point>
struct in_vector {
  static constexpr bool grows = requires(Point& point) { point.resize(1); };
  static constexpr std::string_view name = grows ? "nested_vectors" : "fixed_size";
  std::vector<Point> all;

  explicit in_vector(const auto& given) {
    for (const auto row : fn::rows(given)) {
      Point& point = all.emplace_back();
      if constexpr (std::is_same_v<Point, fn::lat_lon>) {
        point = fn::as_lat_lon(row);
      } else {
        if constexpr (grows) point.resize(row.size());
        std::ranges::copy(row, point.begin());
      }
    }
  }
  [[nodiscard]] const auto& points() const { return all; }
};

struct in_bits {
  static constexpr std::string_view name = "rows";
  matrix<std::uint64_t> words;

  [[nodiscard]] auto points() const {
    return fn::bit_rows(words.data(), static_cast<std::size_t>(words.rows()),
                        static_cast<std::size_t>(64 * words.cols()));
  }
};

/// A search is slow to compile, so not every element type and layout has one.
template <class Result, class Layout, bool Searches, class Metric>
class calls_of final : public calls<Result> {
  using point = fn::point_t<std::remove_cvref_t<decltype(std::declval<Layout>().points())>>;

 public:
  calls_of(const auto& x, const auto& y, Metric metric)
      : x_{x}, y_{y}, metric_(std::move(metric)) {}

  void pair_by_pair(Result* out) const override {
    const auto& x = x_.points();
    const auto& y = y_.points();
    for (std::size_t i = 0; i < x.size(); ++i) out[i] = metric_(x[i], y[i]);
  }

  void paired(Result* out) const override {
    const auto found = fn::paired(x_.points(), y_.points(), metric_);
    std::copy_n(found.data(), found.size(), out);
  }

  void pairwise(Result* out) const override {
    fn::pairwise_into(
        Eigen::Map<matrix<Result>>(out, std::ssize(x_.points()), std::ssize(y_.points())),
        x_.points(), y_.points(), metric_);
  }

  void condensed([[maybe_unused]] Result* out) const override {
    if constexpr (!fn::detail::never_symmetric<Metric>) {
      std::ranges::copy(fn::condensed(y_.points(), metric_), out);
    }
  }

  void blocks(Result* out) const override {
    *out = 0;
    fn::for_each_block(x_.points(), y_.points(), metric_,
                       [&](std::size_t row, std::size_t, const auto& block) {
                         for (Eigen::Index j = 0; row == 0 && j < block.cols(); ++j) {
                           *out += block(0, j);
                         }
                       });
  }

  void nearest([[maybe_unused]] std::size_t k, [[maybe_unused]] bool one_by_one,
               [[maybe_unused]] Result* out) override {
    if constexpr (Searches) {
      const auto keep = [&](const auto& list) {
        for (const auto found : list) *out++ = found.distance;
      };
      if (one_by_one) {
        for (const auto& query : x_.points()) keep(index().nearest(query, k));
      } else {
        std::ranges::for_each(index().nearest_each(x_.points(), k), keep);
      }
    }
  }

  void within([[maybe_unused]] double radius, [[maybe_unused]] bool one_by_one,
              [[maybe_unused]] Result* out) override {
    if constexpr (Searches) {
      if (one_by_one) {
        for (const auto& query : x_.points()) *out++ = least_of(index().within(query, radius));
      } else {
        keep_first(index().within_each(x_.points(), radius), out);
      }
    }
  }

  void pairs_within([[maybe_unused]] double radius, [[maybe_unused]] Result* out) override {
    if constexpr (Searches && !fn::detail::never_symmetric<Metric>) {
      *out = 0;
      index().for_each_pair_within(radius, [&](std::size_t, std::size_t, auto) { ++*out; });
    }
  }

  void nearest_other([[maybe_unused]] Result* out) override {
    if constexpr (Searches) keep_first(index().nearest_others(1), out);
  }

 private:
  const auto& index() { return index_ ? *index_ : index_.emplace(y_.points(), metric_); }

  static Result least_of(const auto& list) { return list.empty() ? 0 : list[0].distance; }
  static void keep_first(const auto& lists, Result* out) {
    for (const auto& list : lists) *out++ = least_of(list);
  }

  Layout x_;
  Layout y_;
  Metric metric_;
  std::optional<std::conditional_t<Searches, fn::search_index<point, Metric>, int>> index_;
};

/// `metric_for(width)` makes the metric.
template <class Layout, bool Searches, class T, class Maker>
void sweep(subject<T> entry, const Maker& metric_for) {
  entry.name += '/' + std::string(Layout::name);
  entry.symmetric = metric_for(2).properties().symmetric;
  entry.searches = Searches;
  entry.ours = [=](const matrix<T>& x, const matrix<T>& y) -> std::unique_ptr<calls<real_for<T>>> {
    auto metric = metric_for(x.cols());
    return std::make_unique<calls_of<real_for<T>, Layout, Searches, decltype(metric)>>(
        x, y, std::move(metric));
  };
  add_routes(entry);
}

/// Two tiny lengths, one short of a register and one past it, an odd one and a large one.
inline std::vector<std::size_t> swept_widths() { return {2, 5, 13, 37, 200, 1100}; }

template <class T>
subject<T> vector_subject(const std::string& metric, const std::string& type) {
  subject<T> entry{};
  entry.name = metric + '/' + type;
  entry.peer = vector_formula<T>(metric);
  entry.widths = swept_widths();
  entry.points = clustered<T>;
  entry.from_memory = std::is_same_v<T, float> && (metric == "euclidean" || metric == "cosine");
  for (const std::string_view hoisted : {"angular", "correlation", "jensen_shannon", "hellinger",
                                         "total_variation", "wasserstein"}) {
    if (metric == hoisted) {
      entry.preparing_peer = [=](const auto& task) { named_loop(hoisted, task); };
    }
  }
  if (metric == "cosine") entry.preparing_peer = loops<T>::cosine;
  if (metric == "kl_divergence") entry.preparing_peer = loops<T>::kl_divergence;
  if (metric == "bhattacharyya") entry.preparing_peer = loops<T>::bhattacharyya;
  return entry;
}

/// In rows of float, with the searches, and of double.
template <class Maker>
void sweep_rows(const std::string& name, const Maker& metric_for) {
  sweep<in_matrix<matrix<float>>, true>(vector_subject<float>(name, "float"), metric_for);
  sweep<in_matrix<matrix<double>>, false>(vector_subject<double>(name, "double"), metric_for);
}

template <class Metric>
inline constexpr auto plain = [](Eigen::Index /*width*/) { return Metric{}; };

template <class... Metrics>
void sweep_plain_rows() {
  (sweep_rows(std::string(Metrics::name), plain<Metrics>), ...);
}

}  // namespace bench
