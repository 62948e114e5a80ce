#include "output/svg.hpp"

#include <utf8.h>

#include <array>
#include <cstddef>

#include "input/text.hpp"

namespace csv {
namespace {

std::string escaped(std::string_view words) {
  std::string text;
  for (const char c : excerpt(words, 200)) {
    if (c == '&' || c == '<' || c == '>') {
      text += "&#" + std::to_string(c) + ';';
    } else {
      text += c;
    }
  }
  return text;
}

}  // namespace

svg::svg(double width, double height) {
  out_ << std::fixed;
  out_.precision(1);
  out_ << R"(<svg xmlns="http://www.w3.org/2000/svg" width=")" << width << R"(" height=")" << height
       << R"(" viewBox="0 0 )" << width << ' ' << height
       << R"(" font-family="Helvetica, Arial, sans-serif" fill="#222">)" << '\n'
       << R"(<style>rect { shape-rendering: crispEdges }</style>)" << '\n';
  box({0, 0}, width, height, "#fff");
}

void svg::box(position corner, double width, double height, std::string_view colour) {
  out_ << R"(<rect x=")" << corner.x << R"(" y=")" << corner.y << R"(" width=")" << width
       << R"(" height=")" << height << R"(" fill=")" << colour << "\"/>\n";
}

void svg::line(position from, position to, std::string_view colour) {
  out_ << R"(<path d="M)" << from.x << ' ' << from.y << 'L' << to.x << ' ' << to.y
       << R"(" stroke=")" << colour << "\"/>\n";
}

void svg::dot(position centre, double radius, std::string_view colour, std::string_view tip) {
  out_ << R"(<circle cx=")" << centre.x << R"(" cy=")" << centre.y << R"(" r=")" << radius
       << R"(" fill=")" << colour << '"';
  out_ << (tip.empty() ? "/>\n" : "><title>" + escaped(tip) + "</title></circle>\n");
}

void svg::text(position at, std::string_view words, const text_style& style) {
  constexpr std::array anchors{"start", "middle", "end"};
  out_ << R"(<text transform="translate()" << at.x << ' ' << at.y << ") rotate(" << style.turn
       << ")\" y=\"" << 0.35 * style.size << R"(" font-size=")" << style.size
       << R"(" text-anchor=")" << anchors.at(static_cast<std::size_t>(style.from)) << "\">"
       << escaped(words) << "</text>\n";
}

std::string svg::str() const { return out_.str() + "</svg>\n"; }

double svg::width_of(std::string_view words, double size) {
  constexpr char32_t first_wide_letter = 0x2e80;
  double ems = 0;
  for (const char32_t c : utf8::utf8to32(excerpt(words, 200))) {
    const double narrow = c >= 'A' && c <= 'Z' ? 0.72 : 0.56;
    ems += c >= first_wide_letter ? 1 : narrow;
  }
  return ems * size;
}

double round_step(double span, int parts) {
  const double least = span / parts;
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace csv
