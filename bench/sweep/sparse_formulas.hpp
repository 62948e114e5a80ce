#pragma once

// The metrics on sparse rows as a user would write them: a merge of two sorted lists. A row of d
// numbers holds d / 2 ascending indices, and then their values.

#include <string_view>

#include "sweep/formulas.hpp"

namespace bench {

template <class T>
formula<T> sparse_formula(std::string_view name);

}  // namespace bench
