#pragma once

// The strategy for long points: a scan of their copies in bytes, four times as fast as one in
// float.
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

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/quantiser.hpp>
#include <farness/detail/search/screening.hpp>
#include <farness/detail/search/space.hpp>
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
class quantised_points {
  using word = std::uint32_t;
  using fold = excess_fold<T>;
  static constexpr double eta = 0x1p-17;
  /// As a base, it makes a stray always pass, and a lost point never.
  static constexpr float beyond_all = 0x1p124F;

 public:
  quantised_points(const space<T>& setting, std::size_t count, coordinate_source<T> points)
      : space_(setting), quantiser_(setting, count, points), panels_(pack(count, points)) {}

  /// Hands a query to `scan(searches, from)` if it has no place, or if the bound is doing badly:
  /// once more than `tolerable` of the pairs so far have had to be looked at in vain.
  /// Returns whether the bound did well to the end.
  bool search(query_batch searches, coordinate_source<T> queries, double tolerable,
              function_ref<void(query_batch, std::size_t)> scan) const {
    pass state(*this, searches, queries);
    if (!state.strays.empty()) scan(state.strays, 0);

    const std::size_t count = panels_.count();
    const std::size_t stretch = cached_columns<word>(panels_.width(), longest_stretch);
    for (std::size_t first = 0; first < count; first += stretch) {
      // A limit starts high, so the first stretches get the credit of some later ones.
      const auto pairs = static_cast<double>((first + count / 8) * state.placed.size());
      if (static_cast<double>(state.undecided) > tolerable * pairs) {
        for (collector* const one : state.placed) one->use_scale({});
        scan(state.placed, first);
        return false;
      }
      state.visit(first, smaller(first + stretch, count));
    }
    return true;
  }

 private:
  static word bits_of(double x) { return std::bit_cast<word>(static_cast<float>(x)); }

  packed_panels<word> pack(std::size_t count, coordinate_source<T> points) const {
    const buffer<T> room(space_.width());
    const buffer<float> scratch(4 * quantiser_.words());
    const auto prepare = [&](std::size_t i, word* codes, word* summary) {
      const rounded_point point =
          quantiser_.round(space_.locate(points(i, room.data())), false, scratch.data(), codes);
      const double error = point.error;
      double base = point.squares * (1 - eta) - error * error * (1 + eta);
      if (point.stands != standing::placed) {
        base = point.stands == standing::lost ? beyond_all : -beyond_all;
      }
      summary[fold::step_size] = bits_of(point.step);
      summary[fold::error] = bits_of(error);
      summary[fold::base] = bits_of(base);
      summary[fold::bias] = static_cast<word>(point.code_sum) * 128;
      return prepared_point<word>{codes};
    };
    return {{count, prepare}, layout_for<fold, word>(quantiser_.words())};
  }

  struct query_state {
    rounded_point rounded;
    gap_bounds bounds;
    std::array<word, fold::summary_size> summary{};
    /// The limit for which the summary and `most_excess` were worked out.
    double limit = 0;
    float most_excess = 0;
  };

  struct pass {
    pass(const quantised_points& index, query_batch searches, coordinate_source<T> queries)
        : panels(index.panels_),
          codes(searches.size() * panels.width()),
          tiles(kernel, searches.size(), panels.count()) {
      const buffer<T> room(index.space_.width());
      const buffer<float> scratch(4 * panels.width());
      placed.reserve(searches.size());
      states.reserve(searches.size());
      for (collector* const one : searches) {
        const located_point<T> query = index.space_.locate(queries(one->query, room.data()));
        const rounded_point rounded =
            index.quantiser_.round(query, true, scratch.data(), codes_of(placed.size()));
        if (rounded.stands == standing::stray) strays.push_back(one);
        if (rounded.stands != standing::placed) continue;
        one->use_scale(index.space_.scale());
        placed.push_back(one);
        states.push_back({rounded, index.space_.bounds_for(query)});
        states.back().summary[fold::minus_two_steps] = bits_of(-2 * rounded.step);
        aim(states.back(), one->limit());
      }
    }

    [[nodiscard]] word* codes_of(std::size_t q) const { return codes.data() + q * panels.width(); }

    void visit(std::size_t first, std::size_t last) {
      for (std::size_t q = 0; q < placed.size(); ++q) {
        collector& one = *placed[q];
        if (one.satisfied() || !one.wants_any(first, last)) continue;
        tiles.enter(q, one, {codes_of(q), states[q].summary.data(), 0},
                    smaller(last, one.end_position));
      }
      tiles.run(panels, first, *this);
    }

    static std::size_t point_at(std::size_t column) { return column; }

    float limit_of(std::size_t q) {
      if (placed[q]->limit() != states[q].limit) aim(states[q], placed[q]->limit());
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

    [[nodiscard]] candidate bounded(std::size_t q, std::size_t point, float excess) {
      if (std::abs(excess) > beyond_all / 2) {
        ++undecided;
        return unknown(point);
      }
      const query_state& query = states[q];
      const auto number = [](word bits) -> double { return std::bit_cast<float>(bits); };
      const double error = number(*panels.summaries(fold::error, point));
      const double reach_term = -number(query.summary[fold::minus_two_reaches]) * error;
      const double known = query.rounded.squares + error * error + reach_term;
      const double size = known + number(*panels.summaries(fold::base, point)) + error * error;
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
    buffer<word> codes;
    screening<word, float> tiles;
    std::vector<collector*> placed;
    std::vector<query_state> states;
    std::vector<collector*> strays;
    /// Candidates whose bounds straddled the limit.
    std::size_t undecided = 0;
  };

  space<T> space_;
  quantiser<T> quantiser_;
  packed_panels<word> panels_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
