// Gower's distance between penguins: numbers, categories and gaps in one table.
// The rows are made up, after the columns of the Palmer penguins data.

#include <array>
#include <cmath>
#include <farness/metrics/gower.hpp>
#include <map>
#include <optional>
#include <print>
#include <string>
#include <vector>

namespace fn = farness;

namespace {

struct penguin {
  std::string island;
  std::optional<std::string> sex;
  std::optional<double> bill_mm;
  std::optional<double> mass_g;
};

}  // namespace

int main() {
  const std::vector<penguin> penguins{{"Torgersen", "male", 39, 3800},
                                      {"Torgersen", "female", 40, 3700},
                                      {"Biscoe", "male", 49, 5700},
                                      {"Biscoe", std::nullopt, 47, std::nullopt}};

  // A category becomes any number of its own, and a gap becomes NaN.
  const double gap = std::nan("");
  std::map<std::string, std::size_t> codes;
  const auto code = [&](const std::optional<std::string>& name) {
    return name ? static_cast<double>(codes.emplace(*name, codes.size()).first->second) : gap;
  };
  std::vector<std::array<double, 4>> rows;
  rows.reserve(penguins.size());
  for (const penguin& one : penguins) {
    rows.push_back(
        {code(one.island), code(one.sex), one.bill_mm.value_or(gap), one.mass_g.value_or(gap)});
  }

  using enum fn::column_kind;
  const auto gower = fn::gower::fit(rows, {categorical, categorical, numeric, numeric});
  for (std::size_t i = 0; i + 1 < rows.size(); ++i) {
    std::println("rows {} and {}: {:.4f}", i, i + 1, gower(rows[i], rows[i + 1]));
  }
}
