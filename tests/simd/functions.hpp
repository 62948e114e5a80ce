#pragma once

// The vector maths of the active instruction set, applied to whole arrays.

#include <cstdint>
#include <vector>

namespace test {

enum class function : std::uint8_t { log, log1p, exp, pow, sin_degrees, cos_degrees, asin_of_root };

/// `y` is pow's exponent. The trigonometry exists for double only.
template <class T>
std::vector<T> apply(function which, std::vector<T> x, T y = 0);

}  // namespace test
