#include "functions.hpp"

#include <cstddef>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/simd/exponential.hpp>
#include <farness/detail/simd/trigonometry.hpp>
#include <type_traits>

namespace test {
namespace {

namespace simd = farness::detail::simd;

template <class V>
FARNESS_INLINE V evaluate(function which, const V& x, const V& y) {
  if constexpr (simd::double_lanes<V>) {
    if (which == function::sin_degrees) return sin_cos_degrees(x).sine;
    if (which == function::cos_degrees) return sin_cos_degrees(x).cosine;
    if (which == function::asin_of_root) return asin_of_root(x);
  }
  if (which == function::log) return log(x);
  if (which == function::log1p) return log1p(x);
  return which == function::exp ? exp(x) : pow(x, y);
}

template <class T>
struct apply_job {
  using element = T;

  template <class Tier>
  FARNESS_INLINE static void run(function which, T* x, std::size_t count, T y) {
    using V = simd::lanes_t<Tier, T>;
    for (std::size_t k = 0; k < count; k += V::size) {
      evaluate(which, V::load(x + k), V(y)).store(x + k);
    }
  }
};

}  // namespace

template <class T>
std::vector<T> apply(function which, std::vector<T> x, T y) {
  const std::size_t count = x.size();
  x.resize(count + 16);
  simd::dispatch<apply_job<T>>(which, x.data(), count, y);
  x.resize(count);
  return x;
}

template std::vector<float> apply(function, std::vector<float>, float);
template std::vector<double> apply(function, std::vector<double>, double);

}  // namespace test
