// The other ways to a Euclidean matrix, beside our own plain rectangle.

#include <farness/farness.hpp>

#include "duel.hpp"
#include "inputs.hpp"

namespace bench {
namespace {

namespace fn = farness;

bool same_entries(const matrix<float>& found, const matrix<float>& square) {
  return found == square;
}

bool same_entries(const fn::condensed_matrix<float>& found, const matrix<float>& square) {
  return square == matrix<float>::NullaryExpr(square.rows(), square.cols(), [&](auto i, auto j) {
           return found(static_cast<std::size_t>(i), static_cast<std::size_t>(j));
         });
}

/// `route(x)` returns the square matrix of x, whole or condensed.
template <class Route>
void against_rectangle(const std::string& name, std::optional<double> target, Route route) {
  for (const std::size_t d : dimensions) {
    const terms against{"our rectangle", d >= 64 ? target : std::nullopt};
    add_duel(name_of<float>(name, d), against, [=](const auto& time) {
      const matrix<float> points = clustered<float>(left_count(d), d, 1);
      const auto x = fn::rows(points);
      const auto rectangle = [&] { return fn::pairwise(x, x, fn::euclidean{}); };
      const auto agree = [&] { return same_entries(route(x), rectangle()); };
      time({[&] { route(x); }, [&] { rectangle(); }, agree, x.size() * x.size()});
    });
  }
}

/// Euclidean, as a user would write it.
struct own_fold : fn::fold<own_fold> {
  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto finish(const auto& sum) { return sqrt(sum); }
};

/// Time for each pair should not grow with the number of points.
void add_growth_duel(std::size_t d) {
  add_duel(name_of<float>("ten_times_the_points", d), {"a tenth, x100", {}}, [=](const auto& time) {
    constexpr Eigen::Index few = 1009;
    const matrix<float> many = clustered<float>(10 * few, d, 1);
    float corner = 0;
    const auto stream = [&](Eigen::Index count) {
      const auto x = fn::rows(many.topRows(count));
      fn::for_each_block(x, x, fn::euclidean{}, [&](auto row, auto column, const auto& block) {
        if (row == 0 && column == 0) corner = block(0, 1);
      });
      return corner;
    };
    const auto hundred_small = [&] {
      for (int repeat = 0; repeat < 100; ++repeat) stream(few);
    };
    time({[&] { stream(many.rows()); }, hundred_small,
          [&] { return stream(many.rows()) == stream(few); }, std::size_t{100} * few * few});
  });
}

const registration matrix_routes_duels([] {
  add_growth_duel(67);
  against_rectangle("condensed", 1 / 0.6, [](auto x) { return fn::condensed(x, fn::euclidean{}); });
  against_rectangle("symmetric", 1 / 0.7, [](auto x) { return fn::pairwise(x, fn::euclidean{}); });
  against_rectangle("two_threads", 1.8,
                    [](auto x) { return fn::pairwise(x, x, fn::euclidean{}, {.threads = 2}); });
  against_rectangle("column_major", {}, [](auto x) {
    const auto size = std::ssize(x);
    const Eigen::MatrixXf points =
        Eigen::Map<const matrix<float>>(x[0].data(), size, std::ssize(x[0]));
    Eigen::MatrixXf out(size, size);
    fn::pairwise_into(out, fn::rows(points), fn::rows(points), fn::euclidean{});
    return out;
  });
  against_rectangle("own_fold", {}, [](auto x) { return fn::pairwise(x, x, own_fold{}); });
});

}  // namespace
}  // namespace bench
