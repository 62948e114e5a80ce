#pragma once

#include <compare>
#include <cstddef>
#include <farness/detail/config.hpp>
#include <farness/detail/range_concepts.hpp>
#include <type_traits>
#include <utility>

// Outside `detail`, because these are part of public types.
namespace farness::iteration {

/// Iterates over anything with `operator[]`. It holds a copy of the view, and so outlives it.
template <class View>
class index_iterator {
 public:
  using reference = decltype(std::declval<const View&>()[0]);
  using value_type = std::remove_cvref_t<reference>;
  using difference_type = std::ptrdiff_t;
  using iterator_category = std::random_access_iterator_tag;

  FARNESS_INLINE index_iterator() = default;
  FARNESS_INLINE index_iterator(const View& view, difference_type index)
      : view_(view), index_(index) {}

  FARNESS_INLINE reference operator*() const { return (*this)[0]; }
  FARNESS_INLINE reference operator[](difference_type n) const {
    return view_[static_cast<std::size_t>(index_ + n)];
  }

  FARNESS_INLINE index_iterator& operator+=(difference_type n) {
    index_ += n;
    return *this;
  }
  FARNESS_INLINE index_iterator& operator-=(difference_type n) { return *this += -n; }
  FARNESS_INLINE index_iterator& operator++() { return *this += 1; }
  FARNESS_INLINE index_iterator& operator--() { return *this -= 1; }
  FARNESS_INLINE index_iterator operator++(int) { return {view_, index_++}; }
  FARNESS_INLINE index_iterator operator--(int) { return {view_, index_--}; }

  FARNESS_INLINE index_iterator operator+(difference_type n) const { return {view_, index_ + n}; }
  FARNESS_INLINE index_iterator operator-(difference_type n) const { return {view_, index_ - n}; }
  FARNESS_INLINE friend index_iterator operator+(difference_type n, const index_iterator& i) {
    return i + n;
  }
  FARNESS_INLINE difference_type operator-(const index_iterator& other) const {
    return index_ - other.index_;
  }
  FARNESS_INLINE bool operator==(const index_iterator& other) const {
    return index_ == other.index_;
  }
  FARNESS_INLINE std::strong_ordering operator<=>(const index_iterator& other) const {
    return index_ <=> other.index_;
  }

 private:
  View view_{};
  difference_type index_ = 0;
};

/// Makes a random-access view of a class with `size()` and `operator[]`.
template <class View>
class indexed_view : public std::ranges::view_base {
 public:
  [[nodiscard]] FARNESS_INLINE auto begin() const { return index_iterator<View>(self(), 0); }
  [[nodiscard]] FARNESS_INLINE auto end() const {
    return index_iterator<View>(self(), static_cast<std::ptrdiff_t>(self().size()));
  }
  [[nodiscard]] FARNESS_INLINE bool empty() const { return self().size() == 0; }

 private:
  friend View;
  FARNESS_INLINE indexed_view() = default;
  [[nodiscard]] FARNESS_INLINE const View& self() const { return static_cast<const View&>(*this); }
};

}  // namespace farness::iteration

template <class View>
  requires std::is_base_of_v<farness::iteration::indexed_view<View>, View>
inline constexpr bool std::ranges::enable_borrowed_range<View> = true;
