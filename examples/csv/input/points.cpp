#include "input/points.hpp"

#include <utf8.h>

#include <algorithm>
#include <cmath>
#include <ios>
#include <limits>
#include <optional>

#include "input/cells.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

constexpr double no_number = std::numeric_limits<double>::quiet_NaN();

/// The mark that the first telling cell has. 1.234 and 1,234 do not tell, and are refused if no
/// cell does, unless that mark is the one that goes with the file's separator.
char find_decimal(const table& data, const selection& used) {
  const char usual = data.separator == ';' ? ',' : '.';
  const record* doubtful_row = nullptr;
  std::size_t doubtful_column = 0;
  for (const record& row : data.rows) {
    for (const auto [column, categorical] : used.features) {
      const std::string_view cell = row[column];
      if (cell.find_first_of(".,") == std::string_view::npos) continue;
      const auto with_point = number_in(cell, '.');
      const auto with_comma = number_in(cell, ',');
      if (with_point.has_value() != with_comma.has_value()) return with_point ? '.' : ',';
      if (with_point && !categorical && doubtful_row == nullptr && !cell.contains(usual)) {
        doubtful_row = &row;
        doubtful_column = column;
      }
    }
  }
  if (doubtful_row != nullptr) {
    data.fail_at(*doubtful_row, doubtful_column, shown((*doubtful_row)[doubtful_column]),
                 " could be a fraction or thousands; say --decimal . or --decimal ,");
  }
  return usual;
}

}  // namespace

double point_reader::number_at(const table& data, const record& row, std::size_t column,
                               char decimal) const {
  const auto refuse = [&](std::string_view cause) {
    data.fail_at(row, column, shown(row[column]), cause);
  };
  const double x = number_in(row[column], decimal).value_or(no_number);
  if (std::isnan(x) && number_in(row[column], decimal == '.' ? ',' : '.')) {
    refuse(joined(" is not a number where the decimal mark is \"", decimal, '"'));
  }
  if (std::isnan(x)) refuse(" is not a plain number; mend it, or --ignore the column");
  if (std::isinf(x)) refuse(" is beyond the range of a number");
  if (kind_ == input_kind::amounts && x < 0) refuse(" is negative, but this metric takes amounts");
  if (kind_ == input_kind::flags && x != 0 && x != 1) refuse(" is not a flag: 0 or 1, no or yes");
  return x;
}

double point_reader::category_of(std::string_view cell, char decimal) {
  // 1 and 1.0 are one category; ids too long for a double are not.
  constexpr std::size_t exact_digits = 15;
  const auto number = cell.size() <= exact_digits ? number_in(cell, decimal) : std::nullopt;
  const std::string key = number ? joined(std::hexfloat, *number + 0.0) : lower_case(cell);
  return static_cast<double>(categories_.try_emplace(key, categories_.size()).first->second);
}

double point_reader::value_at(const table& data, const record& row, feature each, char decimal) {
  if (is_missing(row[each.column])) return no_number;
  return each.categorical ? category_of(row[each.column], decimal)
                          : number_at(data, row, each.column, decimal);
}

bool point_reader::keeps(const table& data, const record& row, const selection& used) const {
  const auto gap = std::ranges::find_if(used.features, [&](const feature& each) {
    return kind_ == input_kind::text ? row[each.column].empty() : is_missing(row[each.column]);
  });
  if (gap == used.features.end()) return true;
  if (asked_->drop_incomplete) return false;
  if (kind_ == input_kind::mixed || kind_ == input_kind::numbers_and_gaps) return true;
  data.fail_at(row, gap->column, "the value is missing; say --drop-incomplete",
               kind_ == input_kind::numbers ? ", or use nan_euclidean or gower" : "");
}

points point_reader::read(const table& data, const selection& used) {
  const bool of_text = kind_ == input_kind::text;
  std::optional<char> decimal = of_text ? '.' : asked_->format.decimal;
  if (!decimal) decimal = find_decimal(data, used);

  points all;
  all.width = used.features.size();
  if (!of_text) all.numbers.reserve(data.rows.size() * all.width);
  for (std::size_t r = 0; r < data.rows.size(); ++r) {
    const record& row = data.rows[r];
    if (!keeps(data, row, used)) continue;
    for (const feature& each : used.features) {
      if (of_text) {
        all.texts.push_back(utf8::utf8to32(row[each.column]));
      } else {
        all.numbers.push_back(value_at(data, row, each, *decimal));
      }
    }
    if (kind_ == input_kind::places && std::abs(all[all.size()][0]) > 90) {
      const std::size_t column = used.features[0].column;
      data.fail_at(row, column, "the latitude ", shown(row[column]),
                   " is beyond 90; are latitude and longitude swapped? Say --columns LAT,LON");
    }
    all.rows.push_back(r + 1);
    all.labels.emplace_back(used.label ? row[*used.label] : std::to_string(r + 1));
  }
  if (all.size() == 0) fail(data.source, ": every row has a missing value");
  return all;
}

void standardize(points& data, points* queries) {
  for (std::size_t k = 0; k < data.width; ++k) {
    // From a value of the column, so that a constant one comes to exactly 0.
    std::vector<long double> values;
    for (std::size_t i = 0; i < data.size(); ++i) {
      if (!std::isnan(data[i][k])) values.push_back(data[i][k]);
    }
    if (values.empty()) continue;
    const auto count = static_cast<long double>(values.size());
    long double sum = 0;
    for (const long double x : values) sum += x - values[0];
    const long double mean = values[0] + sum / count;
    long double squares = 0;
    for (const long double x : values) squares += (x - mean) * (x - mean);
    const long double deviation = squares > 0 ? std::sqrt(squares / (count - 1)) : 1;

    for (points* const set : {&data, queries}) {
      for (std::size_t i = 0; set != nullptr && i < set->size(); ++i) {
        double& x = set->numbers[i * set->width + k];
        x = static_cast<double>((x - mean) / deviation);
      }
    }
  }
}

}  // namespace csv
