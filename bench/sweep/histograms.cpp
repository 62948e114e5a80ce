#include "duel.hpp"
#include "sweep/calls.hpp"

namespace bench {
namespace {

const registration swept_histograms([] {
  sweep_plain_rows<fn::canberra, fn::bray_curtis, fn::weighted_jaccard, fn::kl_divergence,
                   fn::bhattacharyya, fn::jensen_shannon, fn::hellinger, fn::total_variation,
                   fn::wasserstein>();
});

}  // namespace
}  // namespace bench
