// Euclidean and cosine beside OpenBLAS's bare matrix product: the least that a library built on
// BLAS must do, before it adds norms and roots.

#include <benchmark/benchmark.h>
#include <cblas.h>

#include <farness/farness.hpp>

#include "duel.hpp"
#include "inputs.hpp"

namespace bench {
namespace {

namespace fn = farness;

template <class T>
void gemm(vector_input<T>& in) {
  const auto call = [&](auto routine) {
    const auto n = static_cast<int>(in.x.rows());
    const auto m = static_cast<int>(in.y.rows());
    const auto d = static_cast<int>(in.x.cols());
    routine(CblasRowMajor, CblasNoTrans, CblasTrans, n, m, d, 1, in.x.data(), d, in.y.data(), d, 0,
            in.out.data(), m);
  };
  if constexpr (std::is_same_v<T, float>) {
    call(cblas_sgemm);
  } else {
    call(cblas_dgemm);
  }
}

/// `from_product(a·b, |a|², |b|²)` is the metric, for checking only.
template <class T, class Metric, class FromProduct>
void against_gemm(FromProduct from_product) {
  for (const std::size_t d : dimensions) {
    const terms against{"GEMM", d >= 64 ? std::optional(0.9) : std::nullopt};
    add_duel(name_of<T>(std::string(Metric::name), d) + "/gemm", against, [=](const auto& time) {
      vector_input<T> in(d);
      const auto ours = [&] {
        fn::pairwise_into(in.out, fn::rows(in.x), fn::rows(in.y), Metric{});
      };
      contestants sides = into(in.out, ours, [&] {
        gemm(in);
        const Eigen::VectorX<T> a = in.x.rowwise().squaredNorm();
        const Eigen::VectorX<T> b = in.y.rowwise().squaredNorm();
        for (Eigen::Index i = 0; i < a.size(); ++i) {
          for (Eigen::Index j = 0; j < b.size(); ++j) {
            in.out(i, j) = from_product(in.out(i, j), a(i), b(j));
          }
        }
      });
      sides.peer = [&] { gemm(in); };
      time(sides);
    });
  }
}

template <class T>
void add_gemm_duels() {
  against_gemm<T, fn::euclidean>([](T ab, T aa, T bb) { return std::sqrt(aa + bb - 2 * ab); });
  against_gemm<T, fn::cosine>([](T ab, T aa, T bb) { return 1 - ab / std::sqrt(aa * bb); });
}

const registration matrix_gemm_duels([] {
  openblas_set_num_threads(1);
  benchmark::AddCustomContext("GEMM", openblas_get_config());
  add_gemm_duels<float>();
  add_gemm_duels<double>();
});

}  // namespace
}  // namespace bench
