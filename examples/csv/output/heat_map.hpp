#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace csv {

/// Takes a matrix row by row. If it is large, each cell of the picture is the mean of a block.
class heat_map {
 public:
  /// It refers to the labels.
  heat_map(std::span<const std::string> row_labels, std::span<const std::string> column_labels);

  void add_row(std::size_t row, std::span<const double> values);

  /// As SVG. `quantity` heads the legend.
  [[nodiscard]] std::string draw(const std::string& title, const std::string& quantity) const;

  struct axis {
    std::span<const std::string> labels;
    std::size_t per_cell;
    std::size_t cells;
  };

 private:
  struct cell {
    long double sum = 0;
    std::size_t count = 0;
  };

  axis rows_;
  axis columns_;
  std::vector<cell> cells_;
};

}  // namespace csv
