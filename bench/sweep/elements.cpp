#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

/// Within the range of a byte. Many points repeat a few thousand.
template <class T>
matrix<T> narrow_points(Eigen::Index count, std::size_t width, unsigned seed) {
  const Eigen::Index distinct = std::min<Eigen::Index>(count, 4099);
  const matrix<T> few =
      (40 * clustered<double>(distinct, width, seed).array() - (std::is_unsigned_v<T> ? 0 : 140))
          .template cast<T>();
  matrix<T> all(count, few.cols());
  for (Eigen::Index i = 0; i < count; ++i) all.row(i) = few.row(i % distinct);
  return all;
}

template <class T, class... Metrics>
void sweep_integers(const std::string& type) {
  const auto add = [&]<class Metric>(Metric) {
    subject<T> entry{};
    entry.name = std::string(Metric::name) + '/' + type;
    entry.peer = integer_formula<T>(Metric::name);
    entry.widths = swept_widths();
    entry.points = narrow_points<T>;
    sweep<in_matrix<matrix<T>>, false>(entry, plain<Metric>);
  };
  (add(Metrics{}), ...);
}

/// The same values in a narrow type, beside farness on floats.
template <class T, class Metric>
void against_floats(const std::string& type, double matrix_target, double row_target) {
  const auto add = [&](const std::string& route, Eigen::Index n, Eigen::Index m, std::size_t d,
                       double target) {
    const std::string name = "sweep/" + route + '/' + std::string(Metric::name) + '/' + type +
                             "/rows/" + std::to_string(d);
    add_duel(name, {"our float", target}, [=](const auto& time) {
      const matrix<T> x = narrow_points<T>(n, d, 11);
      const matrix<T> y = narrow_points<T>(m, d, 12);
      const matrix<float> wide_x = x.template cast<float>();
      const matrix<float> wide_y = y.template cast<float>();
      matrix<float> out(n, m);
      time(into(
          out, [&] { fn::pairwise_into(out, fn::rows(x), fn::rows(y), Metric{}); },
          [&] { fn::pairwise_into(out, fn::rows(wide_x), fn::rows(wide_y), Metric{}); }));
    });
  };
  for (const std::size_t d : {37U, 200U, 1100U}) {
    add("narrow_matrix", 601, 607, d, matrix_target);
    // 160 MB of floats, which no cache holds.
    add("narrow_from_memory", 1, static_cast<Eigen::Index>(40'000'000 / d), d, row_target);
  }
}

const registration swept_elements([] {
  against_floats<std::uint8_t, fn::euclidean>("uint8", 2, 2);
  against_floats<std::uint8_t, fn::manhattan>("uint8", 2, 2);
  against_floats<std::int8_t, fn::cosine>("int8", 2, 2);
  against_floats<Eigen::half, fn::euclidean>("half", 1, 1.5);
  against_floats<Eigen::half, fn::cosine>("half", 1, 1.5);
  against_floats<Eigen::bfloat16, fn::euclidean>("bfloat16", 1, 1.5);
  against_floats<Eigen::bfloat16, fn::cosine>("bfloat16", 1, 1.5);
  sweep_integers<std::uint8_t, fn::euclidean, fn::manhattan, fn::chebyshev, fn::cosine>("uint8");
  sweep_integers<std::int8_t, fn::euclidean, fn::manhattan, fn::cosine, fn::negative_dot>("int8");
  sweep_integers<std::int32_t, fn::euclidean>("int32");
});

}  // namespace
}  // namespace bench
