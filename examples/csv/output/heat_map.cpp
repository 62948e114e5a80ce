#include "output/heat_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <format>

#include "failure.hpp"
#include "input/text.hpp"
#include "output/svg.hpp"

namespace csv {
namespace {

constexpr std::size_t most_cells = 150;
constexpr std::size_t longest_label = 34;
constexpr double label_pitch = 13;
constexpr std::string_view no_value = "#bbb";

heat_map::axis axis_of(std::span<const std::string> labels) {
  const std::size_t per_cell = (labels.size() + most_cells - 1) / most_cells;
  return {labels, per_cell, (labels.size() + per_cell - 1) / per_cell};
}

/// From cream at 0 to navy at 1. It darkens all the way, so it reads in grey too.
std::string colour_at(double share) {
  constexpr std::array<std::array<double, 3>, 5> stops{
      {{253, 248, 214}, {166, 219, 184}, {66, 170, 190}, {40, 100, 168}, {16, 30, 84}}};
  const double along = std::clamp(share, 0.0, 1.0) * (stops.size() - 1);
  const std::size_t below = std::min(static_cast<std::size_t>(along), stops.size() - 2);
  const auto mix = [&](std::size_t c) {
    return static_cast<unsigned char>(
        std::lerp(stops[below][c], stops[below + 1][c], along - static_cast<double>(below)));
  };
  return std::format("#{:02x}{:02x}{:02x}", mix(0), mix(1), mix(2));
}

/// An axis on the page.
struct ruler {
  const heat_map::axis& axis;
  double cell = std::clamp(std::floor(620 / static_cast<double>(axis.cells)), 4.0, 32.0);

  [[nodiscard]] double at(std::size_t index) const { return cell * static_cast<double>(index); }
  [[nodiscard]] double length() const { return at(axis.cells); }

  /// Calls `use(offset, label)` for as many labels as there is room for.
  void for_each_label(const auto& use) const {
    const auto step = static_cast<std::size_t>(std::ceil(label_pitch / cell));
    for (std::size_t i = 0; i < axis.cells; i += step) {
      use(at(i) + cell / 2, excerpt(axis.labels[i * axis.per_cell], longest_label));
    }
  }

  [[nodiscard]] double margin() const {
    double widest = 0;
    for_each_label(
        [&](double, const std::string& text) { widest = std::max(widest, svg::width_of(text)); });
    return std::ceil(widest) + 16;
  }
};

void draw_legend(svg& page, position corner, const std::string& quantity, double low, double high) {
  constexpr int height = 200;
  page.text({corner.x, corner.y + 5}, quantity, {.size = 12});
  const double bottom = corner.y + 24 + height;
  for (int y = 0; y < height; y += 4) {
    page.box({corner.x, bottom - y - 4}, 16, 4, colour_at((y + 2.0) / height));
  }
  for_each_tick(low, high, round_step(high - low, 6), [&](double value, const std::string& text) {
    const double y = bottom - height * ((value - low) / (high - low));
    page.line({corner.x + 16, y}, {corner.x + 21, y}, "#222");
    page.text({corner.x + 25, y}, text);
  });
}

}  // namespace

heat_map::heat_map(std::span<const std::string> row_labels,
                   std::span<const std::string> column_labels)
    : rows_(axis_of(row_labels)),
      columns_(axis_of(column_labels)),
      cells_(rows_.cells * columns_.cells) {}

void heat_map::add_row(std::size_t row, std::span<const double> values) {
  cell* target = &cells_[row / rows_.per_cell * columns_.cells];
  for (std::size_t first = 0; first < values.size(); first += columns_.per_cell, ++target) {
    for (const double x :
         values.subspan(first, std::min(columns_.per_cell, values.size() - first))) {
      if (!std::isfinite(x)) continue;
      target->sum += x;
      ++target->count;
    }
  }
}

std::string heat_map::draw(const std::string& title, const std::string& quantity) const {
  std::vector<double> means;
  double low = HUGE_VAL;
  double high = -HUGE_VAL;
  for (const cell& each : cells_) {
    means.push_back(static_cast<double>(each.sum / static_cast<long double>(each.count)));
    low = std::fmin(low, means.back());
    high = std::fmax(high, means.back());
  }
  if (low > high) low = 0;
  if (!(high > low)) high = low + std::max(std::abs(low), 1.0);

  std::string subtitle = joined(rows_.labels.size(), " × ", columns_.labels.size());
  if (rows_.per_cell * columns_.per_cell > 1) {
    subtitle += joined("; a cell is the mean of ", rows_.per_cell, " × ", columns_.per_cell);
  }
  const ruler down{rows_};
  const ruler across{columns_};
  const position corner{down.margin(), 52 + across.margin()};
  const position legend{corner.x + across.length() + 24, corner.y};
  svg page(std::max(legend.x + std::max(svg::width_of(quantity, 12), 120.0) + 16,
                    svg::width_of(title, 16) + 32),
           corner.y + std::max(down.length(), 260.0) + 16);
  page.text({16, 20}, title, {.size = 16});
  page.text({16, 40}, subtitle, {.size = 12});
  down.for_each_label([&](double y, const std::string& text) {
    page.text({corner.x - 5, corner.y + y}, text, {.from = anchor::end});
  });
  across.for_each_label([&](double x, const std::string& text) {
    page.text({corner.x + x, corner.y - 5}, text, {.turn = -90});
  });

  for (std::size_t i = 0; i < means.size(); ++i) {
    const double share = (means[i] / 2 - low / 2) / (high / 2 - low / 2);
    page.box({corner.x + across.at(i % columns_.cells), corner.y + down.at(i / columns_.cells)},
             across.cell, down.cell, std::isnan(share) ? no_value : colour_at(share));
  }
  draw_legend(page, legend, quantity, low, high);
  if (std::ranges::count(cells_, 0, &cell::count) != 0) {
    page.box({legend.x, legend.y + 240}, 16, 16, no_value);
    page.text({legend.x + 25, legend.y + 248}, "NaN or infinite");
  }
  return page.str();
}

}  // namespace csv
