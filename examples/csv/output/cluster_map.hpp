#pragma once

#include <span>
#include <string>

#include "output/projection.hpp"

namespace csv {

/// As SVG. A point's cluster is -1 if it is noise.
std::string draw_clusters(const projection& plane, std::span<const int> clusters,
                          std::span<const std::string> labels, const std::string& title,
                          const std::string& subtitle);

}  // namespace csv
