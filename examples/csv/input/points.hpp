#pragma once

// Turns the chosen columns into points that the metric is sure to accept.

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "input/columns.hpp"
#include "input/table.hpp"
#include "request.hpp"

namespace csv {

struct points {
  std::size_t width = 0;
  /// Row after row. A category is a number of its own, and a gap is NaN.
  std::vector<double> numbers;
  /// In place of the numbers, for a metric on text.
  std::vector<std::u32string> texts;
  std::vector<std::string> labels;
  /// Each point's row in the table, from 1.
  std::vector<std::size_t> rows;

  [[nodiscard]] std::size_t size() const { return rows.size(); }
  [[nodiscard]] std::span<const double> operator[](std::size_t i) const {
    return std::span(numbers).subspan(i * width, width);
  }
};

/// One reader serves the table and its queries, so that a category has one number in both.
class point_reader {
 public:
  point_reader(const request& asked, input_kind kind) : asked_(&asked), kind_(kind) {}

  /// Throws `failure` for a cell that will not do.
  points read(const table& data, const selection& used);

 private:
  /// False if the row is to be dropped for a gap. Throws `failure` if a gap will not do.
  bool keeps(const table& data, const record& row, const selection& used) const;
  double value_at(const table& data, const record& row, feature each, char decimal);
  double number_at(const table& data, const record& row, std::size_t column, char decimal) const;
  double category_of(std::string_view cell, char decimal);

  const request* asked_;
  input_kind kind_;
  std::map<std::string, std::size_t> categories_;
};

/// Gives each column of `data` a mean of 0 and a deviation of 1, and treats `queries` alike.
void standardize(points& data, points* queries);

}  // namespace csv
