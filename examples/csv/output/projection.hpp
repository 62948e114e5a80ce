#pragma once

// Lays points of any dimension out in a plane.

#include <cmath>
#include <string>
#include <vector>

#include "input/dataset.hpp"
#include "output/svg.hpp"

namespace csv {

struct projection {
  /// y goes up. A point with a gap that cannot be bridged is at NaN.
  std::vector<position> positions;
  std::string x_title;
  std::string y_title;
  /// How long a unit of x is beside one of y; 0 if they have nothing to do with each other.
  double aspect = 0;
  /// Whether x is a longitude, which may then run on past 180.
  bool wraps = false;
  /// No tick lies farther from 0.
  position limit{HUGE_VAL, HUGE_VAL};
};

/// Places as a map, one or two columns as they are, and more by their two main directions.
projection project(const dataset& input);

}  // namespace csv
