// One line for each further metric on vectors, bits and text, beside the loop.

#include <cmath>
#include <farness/farness.hpp>
#include <random>
#include <ranges>

#include "duel.hpp"
#include "inputs.hpp"
#include "loops.hpp"

namespace bench {
namespace {

namespace fn = farness;

constexpr std::size_t length = 93;

/// One cell in ten is missing: NaN in the copy that it returns, and `missing_cell` in the original.
template <class T>
matrix<T> with_gaps(matrix<T>& points) {
  std::mt19937 random(static_cast<unsigned>(points.size()));
  points = points.unaryExpr([&](T x) { return random() % 10 == 0 ? T{missing_cell} : x; });
  return (points.array() == T{missing_cell}).select(std::numeric_limits<T>::quiet_NaN(), points);
}

template <class Metric>
void against_named_loop(const Metric& metric, const std::string& adaptor = "") {
  const std::string name = adaptor + std::string(Metric::name);
  const auto add = [&]<class T>(T) {
    add_duel(name_of<T>("further/" + name, length), {"loop", {}}, [=](const auto& time) {
      vector_input<T> in(length);
      const bool gaps = name.starts_with("skip_missing");
      const matrix<T> x = gaps ? with_gaps(in.x) : in.x;
      const matrix<T> y = gaps ? with_gaps(in.y) : in.y;
      time(into(
          in.out, [&] { fn::pairwise_into(in.out, fn::rows(x), fn::rows(y), metric); },
          [&] { named_loop(name, task_of(in.x, in.y, in.out)); }));
    });
  };
  add(float{});
  add(double{});
}

void add_vector_duels() {
  const Eigen::ArrayXd weights =
      Eigen::ArrayXd::NullaryExpr(length, [](auto k) { return static_cast<double>(1 + k % 3); });
  against_named_loop(fn::squared_euclidean{});
  against_named_loop(fn::standardized_euclidean::from_variances(1 / weights));
  against_named_loop(fn::correlation{});
  against_named_loop(fn::bray_curtis{});
  against_named_loop(fn::negative_dot{});
  against_named_loop(fn::angular{});
  against_named_loop(fn::weighted_jaccard{});
  against_named_loop(fn::jensen_shannon{});
  against_named_loop(fn::hellinger{});
  against_named_loop(fn::total_variation{});
  against_named_loop(fn::wasserstein{});
  against_named_loop(fn::smoothed(fn::kl_divergence{}, 1), "smoothed/");
  against_named_loop(fn::weighted(fn::euclidean{}, weights), "weighted/");
  against_named_loop(fn::skip_missing(fn::euclidean{}), "skip_missing/");
  against_named_loop(fn::skip_missing(fn::cosine{}), "skip_missing/");
}

void add_gower_duel(std::size_t d) {
  add_duel(name_of<double>("further/gower", d), {"loop", {}}, [=](const auto& time) {
    vector_input<double> in(d);
    std::vector<fn::column_kind> kinds(d);
    for (Eigen::Index k = 1; k < in.x.cols(); k += 2) {
      kinds.begin()[k] = fn::column_kind::categorical;
      for (matrix<double>* rows : {&in.x, &in.y}) rows->col(k) = rows->col(k).array().round();
    }
    matrix<double> all(in.x.rows() + in.y.rows(), in.x.cols());
    all << in.x, in.y;
    const auto metric = fn::gower::fit(fn::rows(all), kinds);
    const Eigen::RowVectorXd ranges = all.colwise().maxCoeff() - all.colwise().minCoeff();
    const matrix<double> x = with_gaps(in.x);
    const matrix<double> y = with_gaps(in.y);
    time(into(
        in.out, [&] { fn::pairwise_into(in.out, fn::rows(x), fn::rows(y), metric); },
        [&] { gower_loop(task_of(in.x, in.y, in.out), ranges.data()); }));
  });
}

void add_flat_place_duel() {
  add_duel("further/equirectangular/double", {"loop", {}}, [](const auto& time) {
    vector_input<double> in(2);
    const auto as_places = std::views::transform(fn::as_lat_lon);
    const auto ours = [&] {
      fn::pairwise_into(in.out, fn::rows(in.x) | as_places, fn::rows(in.y) | as_places,
                        fn::equirectangular{});
    };
    time(into(in.out, ours, [&] { equirectangular_loop(task_of(in.x, in.y, in.out)); }));
  });
}

template <class Metric>
void against_bit_loop(const Metric& metric) {
  add_duel("further/" + std::string(Metric::name) + "/bits/320", {"loop", {}},
           [=](const auto& time) {
             std::mt19937_64 random(1);
             const matrix<std::uint64_t> x =
                 matrix<std::uint64_t>::NullaryExpr(left_count(0), 5, [&] { return random(); });
             const auto rows = fn::bit_rows(x.data(), static_cast<std::size_t>(x.rows()), 320);
             matrix<double> out(x.rows(), x.rows());
             time(into(
                 out, [&] { fn::pairwise_into(out, rows, rows, metric); },
                 [&] { named_bit_loop(Metric::name, task_of(x, x, out)); }));
           });
}

void add_levenshtein_duel(Eigen::Index letters) {
  const terms against{"textbook", letters >= 32 ? std::optional(10.0) : std::nullopt};
  add_duel("further/levenshtein/" + std::to_string(letters), against, [=](const auto& time) {
    std::mt19937 random(1);
    const auto texts = [&] {
      return matrix<char>::NullaryExpr(8000 / letters, letters,
                                       [&] { return static_cast<char>('a' + random() % 26); })
          .eval();
    };
    const matrix<char> x = texts();
    const matrix<char> y = texts();
    matrix<std::uint32_t> out(x.rows(), y.rows());
    time(into(
        out, [&] { fn::pairwise_into(out, fn::rows(x), fn::rows(y), fn::levenshtein{}); },
        [&] { levenshtein_loop(task_of(x, y, out)); }));
  });
}

const registration matrix_further_duels([] {
  add_vector_duels();
  for (const std::size_t d : {9U, 93U}) add_gower_duel(d);
  add_flat_place_duel();
  against_bit_loop(fn::overlap{});
  against_bit_loop(fn::tversky{0.9, 0.1});
  against_bit_loop(fn::rogers_tanimoto{});
  against_bit_loop(fn::russell_rao{});
  against_bit_loop(fn::sokal_sneath{});
  against_bit_loop(fn::yule{});
  for (const Eigen::Index letters : {11, 32, 65, 203, 2000}) add_levenshtein_duel(letters);
});

}  // namespace
}  // namespace bench
