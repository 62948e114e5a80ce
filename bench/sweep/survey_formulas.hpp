#pragma once

// The metrics of docs/histograms.md as a user would write them, for points without zeros.

#include <string_view>

#include "sweep/formulas.hpp"

namespace bench {

template <class T>
struct survey_formula {
  formula<T> plain;
  /// A matrix that divides each point by its sum only once, for a metric on distributions.
  void (*preparing)(const loop_task<T>&) = nullptr;
};

template <class T>
survey_formula<T> survey_formula_named(std::string_view name);

}  // namespace bench
