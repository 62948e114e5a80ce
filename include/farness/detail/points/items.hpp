#pragma once

// Sets given by their items: set containers, ranges of strings, and `as_set`.

#include <algorithm>
#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/simd/special_values.hpp>
#include <farness/readings.hpp>
#include <functional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class P>
using item_t = element_t<bare_t<P>>;

template <class T>
concept string_like =
    text<T> && std::convertible_to<const T&, std::basic_string_view<element_t<T>>>;

template <class P>
concept item_set = (set_container<P> && !requires { typename P::mapped_type; }) ||
                   read_as_a<P, meaning::set> || (sequence<P> && string_like<element_t<P>>);

/// Two containers of one type with no repeats, which can look each other's items up.
template <class A, class B>
concept same_set_type = set_container<A> && std::same_as<A, B> && requires(A& set) {
  set.insert(*set.begin()).second;
  set.contains(*set.begin());
};

/// The type in which an item of type S is compared with one of type T.
template <class S, class T>
struct key_for : std::common_type<S, T> {};

template <string_like S, string_like T>
  requires std::same_as<element_t<S>, element_t<T>>
struct key_for<S, T> {
  using type = std::basic_string<element_t<S>>;
};

template <number S, number T>
  requires(std::is_signed_v<S> != std::is_signed_v<T> ||
           std::is_integral_v<S> != std::is_integral_v<T>)
struct key_for<S, T> {
  using type = long double;
};

template <class A, class B>
using key_t = typename key_for<item_t<A>, item_t<B>>::type;

template <class A, class B>
concept comparable_sets =
    item_set<A> && item_set<B> &&
    (same_set_type<A, B> || (std::totally_ordered<key_t<A, B>> && std::copyable<key_t<A, B>>));

/// Whether two items are the same to this set exactly when they are equal.
template <class P, class Item = item_t<P>>
concept plain_equality =
    !set_container<P> ||
    one_of<typename P::key_compare, std::less<Item>, std::less<>, std::greater<Item>> ||
    one_of<typename P::key_equal, std::equal_to<Item>, std::equal_to<>>;

/// Whether sets of these types can be compared through numbered items, which are told apart by <.
/// Where the containers have their own test, that must be known to agree.
template <class A, class B>
concept numberable_sets =
    !same_set_type<A, B> || c_string<item_t<A>> ||
    (plain_equality<A> && (std::is_arithmetic_v<item_t<A>> || string_like<item_t<A>>));

template <class P, class Visit>
void for_each_item(const P& set, const Visit& visit) {
  if constexpr (eigen_dense<bare_t<P>> || in_memory<bare_t<P>>) {
    const auto& in_place = stored(bare(set));
    for (const auto& item : elements_of(in_place)) visit(item);
  } else {
    for (const auto& item : bare(set)) visit(item);
  }
}

template <class P>
void check_items([[maybe_unused]] std::string_view who, [[maybe_unused]] const P& set,
                 [[maybe_unused]] point_label label) {
  if constexpr (std::is_floating_point_v<simd::unhalved_t<item_t<P>>>) {
    for_each_item(set, [&](auto item) {
      if (simd::is_nan(item)) fail(who, label, " has NaN as an item, which equals nothing");
    });
  }
}

/// `key(item)` of each item, in order and without repeats.
template <class Key, class P, class MakeKey>
std::vector<Key> sorted_keys(const P& set, const MakeKey& key) {
  std::vector<Key> keys;
  keys.reserve(length_of(bare(set)));
  for_each_item(set, [&](const auto& item) { keys.push_back(key(item)); });
  std::sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
  return keys;
}

template <class Key, class Item>
Key to_key(const Item& item) {
  if constexpr (c_string<Item> && string_like<Key>) {
    return Key(text_of(item));
  } else {
    return static_cast<Key>(item);
  }
}

/// |A ∩ B|, |A| and |B|.
using set_sizes = std::array<std::uint64_t, 3>;

template <class Key>
set_sizes sizes_of_sorted(const std::vector<Key>& a, const std::vector<Key>& b) {
  std::size_t shared = 0;
  for (std::size_t i = 0, j = 0; i < a.size() && j < b.size();) {
    const bool next_a = !(b[j] < a[i]);
    const bool next_b = !(a[i] < b[j]);
    shared += static_cast<std::size_t>(next_a && next_b);
    i += static_cast<std::size_t>(next_a);
    j += static_cast<std::size_t>(next_b);
  }
  return {shared, a.size(), b.size()};
}

template <class A, class B>
set_sizes sizes_of_items(const A& a, const B& b) {
  if constexpr (same_set_type<A, B> && !c_string<item_t<A>>) {
    const A& smaller = a.size() < b.size() ? a : b;
    const A& larger = a.size() < b.size() ? b : a;
    std::size_t shared = 0;
    for (const auto& item : smaller) shared += static_cast<std::size_t>(larger.contains(item));
    return {shared, a.size(), b.size()};
  } else {
    using Key = key_t<A, B>;
    const auto key = [](const auto& item) { return to_key<Key>(item); };
    return sizes_of_sorted(sorted_keys<Key>(a, key), sorted_keys<Key>(b, key));
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
