#include "output/cluster_map.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>
#include <tuple>
#include <vector>

#include "failure.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

constexpr std::array<std::string_view, 10> palette{"#1f6fc4", "#e8761a", "#2a9d4b", "#d1303f",
                                                   "#8a56c9", "#12a5b5", "#d55fae", "#8c5a35",
                                                   "#a3a314", "#23306b"};
constexpr std::string_view noise_colour = "#bdbdbd";
constexpr position plot_corner{76, 64};
constexpr double plot_width = 720;
constexpr std::size_t most_named = 60;
constexpr std::size_t most_with_tips = 10'000;

bool is_placed(position at) { return std::isfinite(at.x) && std::isfinite(at.y); }

struct interval {
  double low = 0;
  double span = 1;

  interval(const std::vector<position>& all, double position::* coordinate) {
    std::vector<double> values;
    for (const position& at : all) {
      if (is_placed(at)) values.push_back(at.*coordinate);
    }
    if (values.empty()) return;
    const auto [least, most] = std::ranges::minmax(values);
    low = least;
    span = most - least;
    widen_to(span > 0 ? 1.12 * span : std::max(std::abs(low) / 100, 1e-3));
  }

  void widen_to(double wider) {
    if (wider <= span) return;
    low -= (wider - span) / 2;
    span = wider;
  }
  [[nodiscard]] double share(double value) const { return (value - low) / span; }
};

/// Takes the plane to the page.
struct frame {
  interval x;
  interval y;
  double height = 520;

  explicit frame(const projection& plane)
      : x(plane.positions, &position::x), y(plane.positions, &position::y) {
    if (plane.aspect == 0) return;
    height = std::round(std::clamp(plot_width * y.span / (x.span * plane.aspect), 320.0, 640.0));
    x.widen_to(y.span * plot_width / height / plane.aspect);
    y.widen_to(x.span * plane.aspect * height / plot_width);
  }

  [[nodiscard]] position operator()(position at) const {
    return {plot_corner.x + plot_width * x.share(at.x),
            plot_corner.y + height * (1 - y.share(at.y))};
  }
};

void draw_axes(svg& page, const frame& to_page, const projection& plane) {
  const double bottom = plot_corner.y + to_page.height;
  page.box(plot_corner, plot_width, to_page.height, "#f7f7f5");
  const auto ticks = [](const interval& range, double limit, const auto& mark) {
    for_each_tick(std::max(range.low, -limit), std::min(range.low + range.span, limit),
                  round_step(range.span, 9), mark);
  };
  ticks(to_page.x, plane.limit.x, [&](double value, const std::string& text) {
    const double x = to_page({value, 0}).x;
    page.line({x, plot_corner.y}, {x, bottom}, "#e2e2de");
    page.text({x, bottom + 12},
              plane.wraps && std::abs(value) > 180 ? joined(std::remainder(value, 360)) : text,
              {.from = anchor::middle});
  });
  ticks(to_page.y, plane.limit.y, [&](double value, const std::string& text) {
    const double y = to_page({0, value}).y;
    page.line({plot_corner.x, y}, {plot_corner.x + plot_width, y}, "#e2e2de");
    page.text({plot_corner.x - 6, y}, text, {.from = anchor::end});
  });
  page.text({plot_corner.x + plot_width / 2, bottom + 32}, plane.x_title, {anchor::middle, 12});
  page.text({16, plot_corner.y + to_page.height / 2}, plane.y_title, {anchor::middle, 12, -90});
}

/// The clusters by size. The colours go round in that order, so the largest all differ.
class ranking {
 public:
  explicit ranking(std::span<const int> clusters)
      : sizes_(static_cast<std::size_t>(std::ranges::max(clusters) + 1)),
        by_size_(sizes_.size()),
        ranks_(sizes_.size()) {
    for (const int cluster : clusters) ++(cluster < 0 ? noise_ : sizes_.begin()[cluster]);
    std::iota(by_size_.begin(), by_size_.end(), 0);
    std::ranges::sort(by_size_, [&](std::size_t a, std::size_t b) {
      return std::tie(sizes_[b], a) < std::tie(sizes_[a], b);
    });
    for (std::size_t rank = 0; rank < by_size_.size(); ++rank) ranks_[by_size_[rank]] = rank;
  }

  [[nodiscard]] std::string_view colour_of(int cluster) const {
    return cluster < 0 ? noise_colour : palette[ranks_.begin()[cluster] % palette.size()];
  }

  void draw_legend(svg& page, position at) const {
    const auto entry = [&](std::string_view colour, const std::string& words) {
      if (!colour.empty()) page.dot(at, 5, colour);
      page.text({at.x + 12, at.y}, words, {.size = 12});
      at.y += 20;
    };
    for (std::size_t rank = 0; rank < std::min(by_size_.size(), palette.size()); ++rank) {
      entry(palette[rank], joined("cluster ", by_size_[rank], " (", sizes_[by_size_[rank]], ")"));
    }
    if (by_size_.size() > palette.size()) {
      entry({}, joined(by_size_.size() - palette.size(), " smaller ones"));
      entry({}, "reuse these colours");
    }
    if (noise_ > 0) entry(noise_colour, joined("noise (", noise_, ")"));
  }

 private:
  std::vector<std::size_t> sizes_;
  std::vector<std::size_t> by_size_;
  std::vector<std::size_t> ranks_;
  std::size_t noise_ = 0;
};

/// Writes each name beside its dot, wherever it would cover no other name or dot. A line joins
/// the two, since another dot may be as near.
void draw_names(svg& page, std::span<const position> dots, std::span<const std::string> labels) {
  struct strip {
    double left;
    double right;
    double y;
  };
  std::vector<strip> taken;
  taken.reserve(2 * dots.size());
  for (const position& dot : dots) taken.push_back({dot.x - 9, dot.x + 9, dot.y});
  for (std::size_t i = 0; i < dots.size(); ++i) {
    const std::string name = excerpt(labels[i], 32);
    const double width = svg::width_of(name, 10);
    for (const position& way : {position{1, 0}, {-1, 0}, {1, -12}, {-1, -12}, {1, 12}, {-1, 12}}) {
      const position at{dots[i].x + 13 * way.x, dots[i].y + way.y};
      const strip wanted{way.x > 0 ? at.x : at.x - width, way.x > 0 ? at.x + width : at.x, at.y};
      const auto collides = [&](const strip& other) {
        return other.left < wanted.right && wanted.left < other.right &&
               std::abs(other.y - at.y) < 10.5;
      };
      const bool inside = wanted.left > plot_corner.x && wanted.right < plot_corner.x + plot_width;
      if (!inside || std::ranges::any_of(taken, collides)) continue;
      page.line({dots[i].x + 4 * way.x, dots[i].y + way.y / 3},
                {at.x - 2 * way.x, at.y - way.y / 6}, "#777");
      page.text(at, name, {way.x > 0 ? anchor::start : anchor::end, 10});
      taken.push_back(wanted);
      break;
    }
  }
}

}  // namespace

std::string draw_clusters(const projection& plane, std::span<const int> clusters,
                          std::span<const std::string> labels, const std::string& title,
                          const std::string& subtitle) {
  const frame to_page(plane);
  svg page(plot_corner.x + plot_width + 180, plot_corner.y + to_page.height + 48);
  page.text({plot_corner.x, 22}, title, {.size = 16});
  page.text({plot_corner.x, 43}, subtitle, {.size = 12});
  draw_axes(page, to_page, plane);

  std::vector<position> dots(clusters.size());
  std::ranges::transform(plane.positions, dots.begin(), to_page);
  const ranking ranks(clusters);
  const double radius = std::clamp(60 / std::sqrt(static_cast<double>(dots.size())), 1.5, 5.0);
  for (const bool noise : {true, false}) {
    // Leaving out dots that others cover keeps the file of a large table small.
    std::set<std::pair<long, long>> drawn;
    for (std::size_t i = 0; i < dots.size(); ++i) {
      if ((clusters[i] < 0) != noise || !is_placed(dots[i])) continue;
      if (dots.size() <= most_with_tips) {
        page.dot(dots[i], radius, ranks.colour_of(clusters[i]), labels[i]);
      } else if (drawn.emplace(std::lround(dots[i].x / 2), std::lround(dots[i].y / 2)).second) {
        page.dot(dots[i], radius, ranks.colour_of(clusters[i]));
      }
    }
  }
  if (dots.size() <= most_named) draw_names(page, dots, labels);
  ranks.draw_legend(page, {plot_corner.x + plot_width + 24, plot_corner.y + 8});
  return page.str();
}

}  // namespace csv
