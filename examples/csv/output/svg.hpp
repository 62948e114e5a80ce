#pragma once

#include <cmath>
#include <cstdint>
#include <sstream>
#include <string>
#include <string_view>

namespace csv {

struct position {
  double x;
  double y;
};

enum class anchor : std::uint8_t { start, middle, end };

struct text_style {
  anchor from = anchor::start;
  double size = 11;
  /// Clockwise, in degrees.
  double turn = 0;
};

/// A drawing on white, in pixels from the top left. Whatever text it is given stays text.
class svg {
 public:
  svg(double width, double height);

  void box(position corner, double width, double height, std::string_view colour);
  void line(position from, position to, std::string_view colour);
  /// The tip shows when the pointer rests on the dot.
  void dot(position centre, double radius, std::string_view colour, std::string_view tip = {});
  /// The position is half way up the letters.
  void text(position at, std::string_view words, const text_style& style = {});

  [[nodiscard]] std::string str() const;

  /// About how wide the text comes out.
  static double width_of(std::string_view words, double size = text_style{}.size);

 private:
  std::ostringstream out_;
};

/// A step of 1, 2 or 5 times a power of ten that cuts the span into at most that many parts.
double round_step(double span, int parts);

/// Calls `mark(value, text)` for each multiple of the step within [low, high].
template <class Mark>
void for_each_tick(double low, double high, double step, const Mark& mark) {
  constexpr int most_ticks = 30;
  const double first = std::ceil(low / step);
  for (int n = 0; n < most_ticks && (first + n) * step <= high; ++n) {
    std::ostringstream text;
    text.precision(10);
    text << (first + n) * step + 0.0;
    mark((first + n) * step, text.str());
  }
}

}  // namespace csv
