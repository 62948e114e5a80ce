#pragma once

#include <concepts>
#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/items.hpp>
#include <farness/detail/points/symbols.hpp>
#include <farness/readings.hpp>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness {
namespace detail::inline FARNESS_FLAGS {

struct ngram_maker {
  std::size_t n = 2;

  [[nodiscard]] ngram_maker operator()(std::integral auto size) const {
    if (size < 1) fail("ngrams", "n is ", size, ", but must be at least 1");
    return {static_cast<std::size_t>(size)};
  }

  template <sequence P>
  [[nodiscard]] auto operator()(const P& symbols, std::integral auto size) const {
    return (*this)(size)(symbols);
  }

  template <sequence P>
  [[nodiscard]] auto operator()(const P& symbols) const {
    if constexpr (text<P>) {
      return runs_of<std::basic_string<element_t<P>>>(symbols);
    } else {
      using Item = std::conditional_t<c_string<element_t<P>>, std::string, element_t<P>>;
      return as_set(runs_of<std::vector<Item>>(symbols));
    }
  }

 private:
  template <class Gram>
  std::vector<Gram> runs_of(const auto& whole) const {
    return with_symbols(whole, [&](auto symbols) {
      const std::size_t size = n < symbols.size() ? n : symbols.size();
      std::vector<Gram> grams;
      if (size == 0) return grams;
      check_items("ngrams", symbols, in_first_set(0));
      grams.reserve(symbols.size() - size + 1);
      for (std::size_t k = 0; k + size <= symbols.size(); ++k) {
        grams.emplace_back(symbols.data() + k, symbols.data() + k + size);
      }
      return grams;
    });
  }
};

}  // namespace detail::inline FARNESS_FLAGS

inline namespace FARNESS_FLAGS {

/// `ngrams(sequence)` or `ngrams(sequence, n)`: the set of its runs of n elements, 2 by default,
/// for Dice or Jaccard. A shorter sequence is its own one run, unless it is empty. The result is a
/// copy: of text, a vector of strings. `ngrams` and `ngrams(n)` suit std::views::transform. Throws
/// std::invalid_argument for an n below 1, or a NaN.
inline constexpr detail::ngram_maker ngrams{};

}  // namespace FARNESS_FLAGS
}  // namespace farness
