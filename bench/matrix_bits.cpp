// The matrix of each metric on packed bits, beside the loop.

#include <cstdint>
#include <farness/farness.hpp>
#include <random>

#include "duel.hpp"
#include "inputs.hpp"
#include "loops.hpp"

namespace bench {
namespace {

namespace fn = farness;
using words = matrix<std::uint64_t>;

template <class Metric, class Result>
void against_loop(void (*loop)(const loop_task<std::uint64_t, Result>&)) {
  for (const std::size_t bits : {64U, 192U, 256U, 832U, 2048U}) {
    const std::string name = std::string(Metric::name) + "/bits/" + std::to_string(bits);
    add_duel(name, {"loop", bits <= 256 ? 4 : 2}, [=](const auto& time) {
      std::mt19937_64 random(bits);
      const auto width = static_cast<Eigen::Index>(bits / 64);
      const words x = words::NullaryExpr(left_count(0), width, [&] { return random(); });
      const words y = words::NullaryExpr(right_count(0), width, [&] { return random(); });
      matrix<Result> out(x.rows(), y.rows());
      const auto rows = [&](const words& packed) {
        return fn::bit_rows(packed.data(), static_cast<std::size_t>(packed.rows()), bits);
      };
      time(into(
          out, [&] { fn::pairwise_into(out, rows(x), rows(y), Metric{}); },
          [&] { loop(task_of(x, y, out)); }));
    });
  }
}

const registration matrix_bits_duels([] {
  against_loop<fn::hamming>(hamming_loop);
  against_loop<fn::jaccard>(jaccard_loop);
  against_loop<fn::dice>(dice_loop);
});

}  // namespace
}  // namespace bench
