#pragma once

#include <string_view>

#include "loops.hpp"

namespace bench {

/// SimSIMD's kernel for "euclidean" or "cosine", called for each pair.
void simsimd_loop(std::string_view metric, const loop_task<float>& task);

}  // namespace bench
