#pragma once

// Deep copies of points.

#include <algorithm>
#include <bit>
#include <cstddef>
#include <farness/bits.hpp>
#include <farness/concepts.hpp>
#include <farness/detail/engine/buffer.hpp>
#include <farness/detail/points/elements.hpp>
#include <farness/detail/points/index_iterator.hpp>
#include <farness/readings.hpp>
#include <farness/sparse_point.hpp>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

namespace farness::detail::inline FARNESS_FLAGS {

template <class P>
concept wrapped = !std::is_same_v<bare_t<P>, P>;

/// `content`, read as `model` is.
template <class Content, meaning Meaning, class P>
reading<Meaning, Content> wrapped_like(const reading<Meaning, P>& /*model*/, Content content) {
  return {ownership::held<Content>(std::forward<Content>(content))};
}

template <class Content, class P>
bit_row<Content> wrapped_like(const bit_row<P>& model, Content content) {
  return {ownership::held<Content>(std::forward<Content>(content)), model.bit_count};
}

template <class P>
concept pair_or_tuple = !std::ranges::range<P> && requires(const P& parts) {
  std::get<0>(parts);
  std::tuple_size<P>::value;
};

/// Whether a copy of P would still refer to memory that someone else owns.
template <class P>
consteval bool refers_elsewhere() {
  if constexpr (eigen_dense<P>) {
    return !std::is_same_v<P, typename P::PlainObject>;
  } else if constexpr (eigen_sparse<P>) {
    return !std::is_same_v<P, std::remove_cvref_t<decltype(std::declval<const P&>().eval())>>;
  } else if constexpr (sparse_vector<P> || wrapped<P> || c_string<P> || std::ranges::view<P>) {
    return !std::is_array_v<P>;
  } else if constexpr (pair_or_tuple<P>) {
    return []<std::size_t... I>(std::index_sequence<I...>) {
      return (refers_elsewhere<std::remove_cvref_t<std::tuple_element_t<I, P>>>() || ...);
    }(std::make_index_sequence<std::tuple_size_v<P>>{});
  } else if constexpr (sized_range<P> && !std::is_array_v<P> && !std::is_same_v<element_t<P>, P>) {
    return refers_elsewhere<element_t<P>>();  // but not on a tree, such as a JSON value
  } else {
    return false;
  }
}

/// Owns what its copies of points refer to. A copy keeps its type wherever that can be rebuilt, so
/// that a lambda written for the original takes it.
class keeper {
 public:
  // NOLINTNEXTLINE(misc-no-recursion): on the type, which ends
  template <class P>
  auto copy(const P& point) {
    if constexpr (!refers_elsewhere<P>()) {
      return point;
    } else if constexpr (eigen_dense<P>) {
      return copy_matrix(point);
    } else if constexpr (eigen_sparse<P>) {
      return point.eval();
    } else if constexpr (sparse_vector<P>) {
      return P{copy_elements(point.indices), copy_elements(point.values), point.dimension};
    } else if constexpr (pair_or_tuple<P>) {
      return std::apply([this](const auto&... parts) { return P(this->copy(parts)...); }, point);
    } else if constexpr (wrapped<P>) {
      return copy_wrapped(point);
    } else if constexpr (c_string<P>) {
      return static_cast<P>(copy_elements(text_of(point), 1).data());
    } else if constexpr (std::ranges::view<P>) {
      return copy_view(point);
    } else {
      return copy_container(point);
    }
  }

 private:
  template <class P, class Self = std::conditional_t<never<P>, P, keeper>>
  using copy_t = decltype(std::declval<Self&>().copy(std::declval<const P&>()));

  template <class T>
  T& hold(T content) {
    const auto block = std::make_shared<T>(std::move(content));
    blocks_.push_back(block);
    return *block;
  }

  /// The spare elements after them are zero.
  template <class Range, class Element = copy_t<element_t<Range>>>
  std::span<Element> copy_elements(const Range& range, std::size_t spare = 0) {
    const auto block = std::make_shared<Element[]>(larger(count_of(range) + spare, 1));
    blocks_.emplace_back(block, block.get());
    Element* next = block.get();
    for (const element_t<Range>& element : range) *next++ = copy(element);
    return {block.get(), next};
  }

  template <class P>
  auto copy_matrix(const P& matrix) {
    using Plain = typename P::PlainObject;
    if constexpr (one_of<P, typename Plain::MapType,
                         std::remove_const_t<typename Plain::ConstMapType>>) {
      return P(hold(Plain(matrix)).data(), matrix.rows(), matrix.cols());
    } else {
      return Plain(matrix);
    }
  }

  template <class P>
  auto copy_view(const P& view) {
    const auto elements = copy_elements(view);
    if constexpr (is_strided_span<P>) {
      return P(elements.data(), elements.size(), 1);
    } else if constexpr (std::ranges::contiguous_range<P> &&
                         requires { P(elements.data(), elements.size()); }) {
      return P(elements.data(), elements.size());
    } else {
      return elements;
    }
  }

  template <class P>
  auto copy_container(const P& container) {
    if constexpr (!std::is_same_v<copy_t<element_t<P>>, element_t<P>>) {
      return copy_elements(container);
    } else if constexpr (set_container<P>) {
      P set = container;
      set.clear();
      for (const auto& item : container) set.insert(copy(item));
      return set;
    } else {
      P sequence = container;
      for (auto& element : sequence) element = copy(element);
      return sequence;
    }
  }

  template <class P>
  auto copy_wrapped(const P& point) {
    using Bare = bare_t<P>;
    if constexpr (std::is_array_v<Bare> || c_string<Bare>) {
      return wrapped_like(point, copy_elements(elements_of(point.get())));
    } else if constexpr (std::is_base_of_v<ownership::held<Bare>, P> ||
                         !std::is_same_v<copy_t<Bare>, Bare>) {
      return wrapped_like(point, copy(point.get()));
    } else {
      P same = point;
      refer_to(same, hold(copy(point.get())));
      return same;
    }
  }

  template <class Content>
  static void refer_to(ownership::held<Content&>& holder, std::type_identity_t<const Content&> to) {
    holder = ownership::held<Content&>(to);
  }

  std::vector<std::shared_ptr<const void>> blocks_;
};

/// The points of a store, as a point set.
template <class Store>
class stored_points : public iteration::indexed_view<stored_points<Store>> {
 public:
  stored_points() = default;
  explicit stored_points(const Store& store) : store_(&store) {}

  [[nodiscard]] std::size_t size() const { return store_->size(); }
  [[nodiscard]] decltype(auto) operator[](std::size_t i) const { return (*store_)[i]; }

 private:
  const Store* store_ = nullptr;
};

/// Holds points of any type, one by one.
template <class P>
class object_store {
  static auto kept_type() {
    if constexpr (std::is_array_v<P>) {
      return std::type_identity<P>{};
    } else {
      return std::type_identity<decltype(keeper().copy(std::declval<const P&>()))>{};
    }
  }

  /// A vector cannot hold a bare array, or a bool that has an address.
  struct slot {
    typename decltype(kept_type())::type point;
  };

 public:
  template <class X>
  object_store(const X& points, std::size_t /*length*/) {
    slots_.reserve(count_of(points));
    prefer_huge_pages(slots_.data(), count_of(points) * sizeof(slot));
    for (std::size_t i = 0; i < count_of(points); ++i) {
      const P& point = point_at(points, i);
      if constexpr (std::is_array_v<P>) {
        slots_.push_back(std::bit_cast<slot>(point));
      } else {
        slots_.push_back({keeper_.copy(point)});
      }
    }
  }

  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] const auto& operator[](std::size_t i) const { return slots_[i].point; }
  /// The next point's follow straight after.
  [[nodiscard]] auto bytes_of(std::size_t i) const {
    return std::as_bytes(std::span(&slots_[i], 1));
  }

 private:
  keeper keeper_;
  std::vector<slot> slots_;
};

/// Holds sequences of numbers that share a length in one block, and hands them out as spans.
template <class P>
class flat_store {
  using Element = element_t<bare_t<P>>;
  using Row = std::span<const Element>;
  static constexpr bool packed = read_as_a<P, meaning::packed_bits>;

 public:
  /// `length` is in bits if the points are packed.
  template <class X>
  flat_store(const X& points, std::size_t length)
      : count_(count_of(points)),
        length_(length),
        width_(packed ? words_for<Element>(length) : length),
        elements_(checked_size<Element>("search_index", count_, width_)) {
    for (std::size_t i = 0; i < count_; ++i) {
      const P& point = point_at(points, i);
      const auto& in_place = stored(bare(point));
      std::copy_n(elements_of(in_place).begin(), width_, elements_.data() + i * width_);
    }
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] points_view<Element> rows() const {
    return {elements_.data(), count_, width_, static_cast<std::ptrdiff_t>(width_), 1};
  }
  [[nodiscard]] auto bytes_of(std::size_t i) const {
    return std::as_bytes(Row(elements_.data() + i * width_, width_));
  }
  [[nodiscard]] auto operator[](std::size_t i) const {
    const Row row(elements_.data() + i * width_, width_);
    if constexpr (packed) {
      return bit_row<Row>{ownership::held<Row>(row), length_};
    } else if constexpr (wrapped<P>) {
      return reading<P::read_as, Row>{ownership::held<Row>(row)};
    } else {
      return row;
    }
  }

 private:
  std::size_t count_;
  std::size_t length_;
  std::size_t width_;
  buffer<Element> elements_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
