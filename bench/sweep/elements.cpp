#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

template <class T, class... Metrics>
void sweep_integers(const std::string& type) {
  const auto add = [&]<class Metric>(Metric) {
    subject<T> entry{};
    entry.name = std::string(Metric::name) + '/' + type;
    entry.peer = integer_formula<T>(Metric::name);
    entry.widths = swept_widths();
    entry.points = [](Eigen::Index count, std::size_t width, unsigned seed) -> matrix<T> {
      return (40 * clustered<double>(count, width, seed).array() - (std::is_signed_v<T> ? 140 : 0))
          .template cast<T>();
    };
    sweep<in_matrix<matrix<T>>, false>(entry, plain<Metric>);
  };
  (add(Metrics{}), ...);
}

const registration swept_elements([] {
  sweep_integers<std::uint8_t, fn::euclidean, fn::manhattan, fn::chebyshev, fn::cosine>("uint8");
  sweep_integers<std::int8_t, fn::euclidean, fn::manhattan, fn::cosine, fn::negative_dot>("int8");
  sweep_integers<std::int32_t, fn::euclidean>("int32");
});

}  // namespace
}  // namespace bench
