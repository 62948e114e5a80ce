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

const registration duels([] {
  against_rectangle("condensed", 1 / 0.6, [](auto x) { return fn::condensed(x, fn::euclidean{}); });
  against_rectangle("symmetric", 1 / 0.7, [](auto x) { return fn::pairwise(x, fn::euclidean{}); });
  against_rectangle("two_threads", 1.8,
                    [](auto x) { return fn::pairwise(x, x, fn::euclidean{}, {.threads = 2}); });
  against_rectangle("own_fold", {}, [](auto x) { return fn::pairwise(x, x, own_fold{}); });
});

}  // namespace
}  // namespace bench
