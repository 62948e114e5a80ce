// One pair, and one row against many, beside SimSIMD.

#include <farness/farness.hpp>

#include "duel.hpp"
#include "inputs.hpp"
#include "simsimd_peer.hpp"

namespace bench {
namespace {

template <class Metric>
void against_simsimd(std::size_t d, bool pair_by_pair) {
  const std::string route = pair_by_pair ? "simsimd/pair/" : "simsimd/one_against_many/";
  add_duel(name_of<float>(route + std::string(Metric::name), d), {"SimSIMD", 1},
           [=](const auto& time) {
             const matrix<float> x = clustered<float>(1, d, 1);
             const matrix<float> y = clustered<float>(211, d, 2);
             matrix<float> out(1, y.rows());
             const auto ours = [&] {
               if (!pair_by_pair) {
                 return farness::pairwise_into(out, farness::rows(x), farness::rows(y), Metric{});
               }
               for (Eigen::Index j = 0; j < y.rows(); ++j) out(j) = Metric{}(x.row(0), y.row(j));
             };
             time(into(out, ours, [&] { simsimd_loop(Metric::name, task_of(x, y, out)); }));
           });
}

const registration simsimd_duels([] {
  for (const bool pair_by_pair : {true, false}) {
    for (const std::size_t d : dimensions) against_simsimd<farness::euclidean>(d, pair_by_pair);
    for (const std::size_t d : dimensions) against_simsimd<farness::cosine>(d, pair_by_pair);
  }
});

}  // namespace
}  // namespace bench
