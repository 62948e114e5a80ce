#pragma once

// Points that are rounded to bytes about one centre, and the scan of them.
//
// The bound. A query q and a point p are rounded to q̂ and p̂, with |q − q̂| ≤ e_q and |p − p̂| ≤ e_p.
// By the triangle inequality the gap |q − p| lies within e_q + e_p of g = |q̂ − p̂|. So the gap can
// be within a reach r only if g ≤ R + e_p, where R = r + e_q. With g² = |q̂|² + |p̂|² − 2 q̂·p̂, that
// is
//
//     (|p̂|² − e_p²) − 2 R e_p − 2 q̂·p̂  ≤  R² − |q̂|².
//
// The kernel computes the left side, the *excess*. In it q̂·p̂ is the two steps times the dot product
// of the codes, which is exact in integers.
//
// Its rounding. Let S = |q̂|² + |p̂|² + e_p² + 2 R e_p, which bounds every term, since 2 |q̂·p̂| ≤
// |q̂|² + |p̂|². The two squared lengths are off by 2^-18 of themselves, and the kernel rounds fewer
// than 16 times, each by at most 2^-24 S. The whole error is thus below η S, with η = 2^-17. Each
// term of S is moved by η of itself in the direction that lets a point pass, so none is lost. No
// number overflows, because lengths are at most 2^56; and errors are at least 2^-56, so η S also
// covers whatever underflows. Undoing the excess gives g² to within 2 η S.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/quantiser.hpp>
#include <farness/detail/search/screening.hpp>
#include <farness/detail/search/space.hpp>
#include <span>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

/// Lanes hold four codes each, or in a summary the bits of a float.
template <class T>
struct excess_fold {
  static constexpr auto needs = simd::extension::byte_products;
  static constexpr std::size_t summary_size = 4;

  enum query_part : std::uint8_t { minus_two_steps, minus_two_reaches };
  /// The query's codes are 128 too high, which adds `bias` to the dot product.
  enum point_part : std::uint8_t { step_size, error, base, bias };

  FARNESS_INLINE static auto step(const auto& sum, const auto& query, const auto& point) {
    return add_byte_products(sum, query, point);
  }
  FARNESS_INLINE static auto finish(const auto& sum, const auto& pair) {
    const auto product = signed_to_real(sum - pair.right[bias]) * from_bits(pair.right[step_size]);
    const auto rest = fma(from_bits(pair.left[minus_two_reaches]), from_bits(pair.right[error]),
                          from_bits(pair.right[base]));
    return fma(from_bits(pair.left[minus_two_steps]), product, rest);
  }
};

template <class T>
struct placed_query {
  collector* one;
  const T* coordinates;
  gap_bounds bounds;
};

/// When the bound is doing badly: once more than `tolerable` of the pairs so far have had to be
/// looked at in vain. A limit starts high, so each query has the `credit` of that many more.
struct byte_budget {
  double tolerable;
  std::size_t credit;
  range_search hand_over;
};

template <class T>
class byte_cell {
  using word = std::uint32_t;
  using fold = excess_fold<T>;
  static constexpr double eta = 0x1p-17;
  /// As a base, it makes a stray always pass, and a lost point never.
  static constexpr float beyond_all = 0x1p124F;

 public:
  byte_cell(const space<T>& setting, std::vector<T> centre, const position_range& range,
            coordinate_source<T> points, const point_memory& memory)
      : quantiser_(std::move(centre)), range_(range), panels_(pack(setting, points, memory)) {}

  [[nodiscard]] const T* centre() const { return quantiser_.centre(); }

  /// Whether a query at this computed gap from the centre may want any of the points.
  [[nodiscard]] bool concerns(const placed_query<T>& query, double gap) const {
    const double least_gap = gap * (1 - 0x1p-12) - radius_;
    return query.one->wants(has_strays_ ? -unbounded()
                                        : query.bounds.between(0, least_gap, gap).lower) &&
           query.one->wants_any(range_.first, range_.last);
  }

  /// Returns whether the bound did well to the end.
  bool search(std::span<const placed_query<T>> queries, const byte_budget& budget) const {
    pass state(*this, queries);
    const std::size_t count = panels_.count();
    const std::size_t stretch = cached_columns<word>(panels_.width(), longest_stretch);
    for (std::size_t first = 0; first < count; first += stretch) {
      const auto pairs = static_cast<double>((first + budget.credit) * queries.size());
      if (static_cast<double>(state.undecided) > budget.tolerable * pairs) {
        std::vector<collector*> searches;
        for (const placed_query<T>& query : queries) searches.push_back(query.one);
        budget.hand_over(searches, {range_.order, range_.first + first, range_.last});
        return false;
      }
      state.visit(first, smaller(first + stretch, count));
    }
    return true;
  }

 private:
  static word bits_of(double x) { return std::bit_cast<word>(static_cast<float>(x)); }

  packed_panels<word> pack(const space<T>& setting, coordinate_source<T> points,
                           const point_memory& memory) {
    const buffer<T> room(setting.width());
    const buffer<float> scratch(4 * quantiser_.words());
    // NOLINTNEXTLINE(readability-non-const-parameter): it is written, at indices that depend on T
    const auto prepare = [&](std::size_t i, word* codes, word* summary) {
      memory.fetch(range_.order[smaller(range_.first + i + 4, range_.last - 1)]);
      const auto located = setting.locate(points(range_.order[range_.first + i], room.data()));
      rounded_point point;
      double base = located.stands == standing::lost ? beyond_all : -beyond_all;
      if (fits_bytes(located)) {
        point = quantiser_.round(located.coordinates, false, scratch.data(), codes);
        const double error = point.error;
        base = point.squares * (1 - eta) - error * error * (1 + eta);
        radius_ = std::max<double>(radius_, std::sqrt(point.squares) * (1 + eta) + error);
      } else {
        std::fill_n(codes, quantiser_.words(), 0);
        has_strays_ = has_strays_ || located.stands != standing::lost;
      }
      summary[fold::step_size] = bits_of(point.step);
      summary[fold::error] = bits_of(point.error);
      summary[fold::base] = bits_of(base);
      summary[fold::bias] = static_cast<word>(point.code_sum) * 128;
      return prepared_point<word>{codes};
    };
    return {{range_.last - range_.first, prepare}, layout_for<fold, word>(quantiser_.words())};
  }

  struct query_state {
    collector* one;
    rounded_point rounded;
    gap_bounds bounds;
    std::array<word, fold::summary_size> summary{};
    /// The limit for which the summary and `most_excess` were worked out.
    double limit = 0;
    float most_excess = 0;
  };

  struct pass {
    static constexpr bool values_follow_limit = true;

    pass(const byte_cell& cell, std::span<const placed_query<T>> queries)
        : panels(cell.panels_),
          range(cell.range_),
          codes(queries.size() * panels.width()),
          tiles(kernel, queries.size(), panels.count()) {
      const buffer<float> scratch(4 * panels.width());
      states.reserve(queries.size());
      for (const placed_query<T>& query : queries) {
        const rounded_point rounded =
            cell.quantiser_.round(query.coordinates, true, scratch.data(), codes_of(states.size()));
        states.push_back({query.one, rounded, query.bounds});
        states.back().summary[fold::minus_two_steps] = bits_of(-2 * rounded.step);
        aim(states.back(), query.one->limit());
      }
    }

    [[nodiscard]] word* codes_of(std::size_t q) const { return codes.data() + q * panels.width(); }

    void visit(std::size_t first, std::size_t last) {
      for (std::size_t q = 0; q < states.size(); ++q) {
        collector& one = *states[q].one;
        if (one.satisfied() || !one.wants_any(range.first + first, range.first + last)) continue;
        tiles.enter(q, one, {codes_of(q), states[q].summary.data(), 0},
                    smaller(last, one.end_position - range.first));
      }
      tiles.run(panels, first, *this);
    }

    [[nodiscard]] std::size_t point_at(std::size_t column) const {
      return range.order[range.first + column];
    }

    float limit_of(std::size_t q) {
      if (states[q].one->limit() != states[q].limit) aim(states[q], states[q].one->limit());
      return states[q].most_excess;
    }

    static void aim(query_state& query, double limit) {
      const double reach = query.bounds.reach(limit > 0 ? limit : 0) + query.rounded.error;
      const bool everything = !(reach < 4 * moderate<float>);
      query.limit = limit;
      query.summary[fold::minus_two_reaches] = bits_of(everything ? 0 : -2 * reach * (1 + eta));
      query.most_excess =
          everything
              ? beyond_all / 2
              : static_cast<float>(reach * reach * (1 + eta) - query.rounded.squares * (1 - eta));
    }

    [[nodiscard]] candidate bounded(std::size_t q, std::size_t column, float excess) {
      const std::size_t point = point_at(column);
      if (std::abs(excess) > beyond_all / 2) {
        ++undecided;
        return unknown(point);
      }
      const query_state& query = states[q];
      const auto number = [](word bits) -> double { return std::bit_cast<float>(bits); };
      const double error = number(*panels.summaries(fold::error, column));
      const double reach_term = -number(query.summary[fold::minus_two_reaches]) * error;
      const double known = query.rounded.squares + error * error + reach_term;
      const double size = known + number(*panels.summaries(fold::base, column)) + error * error;
      const double least = excess + known - 3 * eta * size;
      const double errors = query.rounded.error + error;
      const auto root = [](double x) {
        return std::sqrt(std::max<float>(static_cast<float>(x), 0));
      };
      const candidate found =
          query.bounds.between(point, root(least) - errors, root(least + 6 * eta * size) + errors);
      undecided += static_cast<std::size_t>(found.upper >= query.limit);
      return found;
    }

    static constexpr auto kernel = [](const tile_task<word, float>& task) {
      run_tiles(fold{}, task);
    };

    const packed_panels<word>& panels;
    position_range range;
    buffer<word> codes;
    screening<word, float> tiles;
    std::vector<query_state> states;
    /// Candidates whose bounds straddled the limit.
    std::size_t undecided = 0;
  };

  quantiser<T> quantiser_;
  position_range range_;
  /// No point that fits bytes is farther from the centre.
  double radius_ = 0;
  bool has_strays_ = false;
  packed_panels<word> panels_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
