#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>

#include "failure.hpp"
#include "input/dataset.hpp"

namespace csv {

/// A fit would refuse such a column too, but could not say its name.
inline void refuse_constant_columns(const dataset& input, std::string_view remedy) {
  for (std::size_t k = 0; k < input.columns.size(); ++k) {
    std::optional<double> first;
    bool varies = input.columns[k].categorical;
    for (std::size_t i = 0; i < input.data.size() && !varies; ++i) {
      const double x = input.data[i][k];
      if (std::isnan(x)) continue;
      varies = first && x != *first;
      first = x;
    }
    if (!varies) {
      fail(input.source, ", ", input.columns[k].description,
           ": it is constant, so it has no scale; ", remedy);
    }
  }
}

}  // namespace csv
