#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

/// Euclidean, as a user would write it.
struct users_fold : fn::fold<users_fold> {
  static constexpr auto properties() { return fn::true_metric; }
  FARNESS_INLINE static auto step(const auto& sum, const auto& a, const auto& b) {
    return fma(a - b, a - b, sum);
  }
  FARNESS_INLINE static auto finish(const auto& sum) { return sqrt(sum); }
};

/// The loop keeps its contiguous rows.
template <class Metric>
void sweep_layouts() {
  subject<float> entry = vector_subject<float>(std::string(Metric::name), "float");
  sweep<in_matrix<Eigen::MatrixXf>, false>(entry, plain<Metric>);
  sweep<in_vector<std::vector<float>>, false>(entry, plain<Metric>);
  entry.widths = {3};
  sweep<in_vector<std::array<float, 3>>, false>(entry, plain<Metric>);
}

const registration swept_layouts([] {
  sweep_layouts<fn::euclidean>();
  sweep_layouts<fn::manhattan>();
  sweep_layouts<fn::cosine>();
  subject<float> own = vector_subject<float>("euclidean", "float");
  own.name = "own_fold/float";
  sweep<in_matrix<matrix<float>>, false>(own, plain<users_fold>);
});

}  // namespace
}  // namespace bench
