#pragma once

// Reduces every kind of sequence to a pointer, a length and perhaps a stride, so that kernels are
// compiled once for each element type and not for each container.

#include <cstddef>
#include <farness/detail/error.hpp>
#include <farness/detail/points/traits.hpp>
#include <farness/detail/range_concepts.hpp>
#include <farness/strided_span.hpp>
#include <span>
#include <string_view>
#include <type_traits>

namespace farness::detail::inline FARNESS_FLAGS {

template <class T>
inline constexpr bool is_strided_span = false;

template <class T>
inline constexpr bool is_strided_span<strided_span<T>> = true;

template <class P>
concept single_element =
    std::is_arithmetic_v<P> || std::is_same_v<P, std::byte> || simd::half_float<P>;

/// A sequence whose elements lie in memory at equal distances.
template <class P>
concept in_memory = eigen_in_memory<P> || is_strided_span<P> || c_string<P> || single_element<P> ||
                    (!eigen_dense<P> && std::ranges::contiguous_range<const P>);

/// A pointer's text ends at its terminator. An array is taken whole, but for a terminator at its
/// end.
template <c_string Text>
auto text_of(const Text& characters) {
  using view = std::basic_string_view<element_t<Text>>;
  if constexpr (std::is_array_v<Text>) {
    constexpr std::size_t size = std::extent_v<Text>;
    return view(characters, characters[size - 1] == 0 ? size - 1 : size);
  } else {
    if (characters == nullptr) fail("farness", "a string is a null pointer");
    return view(characters);
  }
}

template <class P>
FARNESS_INLINE std::size_t length_of(const P& point) {
  if constexpr (eigen_dense<P>) {
    if (eigen_matrix<P> && point.rows() > 1 && point.cols() > 1) {
      fail("farness", "a point is a ", point.rows(), " x ", point.cols(),
           " matrix, but must be one row or one column");
    }
    return static_cast<std::size_t>(point.size());
  } else if constexpr (c_string<P>) {
    return text_of(point).size();
  } else if constexpr (sized_range<P>) {
    return count_of(point);
  } else {
    return 1;
  }
}

/// The elements, as a `std::span` or a `strided_span`.
template <in_memory P>
FARNESS_INLINE auto elements_of(const P& point) {
  using T = element_t<P>;
  if constexpr (is_strided_span<P>) {
    return point;
  } else if constexpr (single_element<P>) {
    return std::span<const T>(&point, 1);
  } else if constexpr (c_string<P>) {
    return std::span<const T>(text_of(point));
  } else if constexpr (!eigen_dense<P>) {
    return std::span<const T>(std::ranges::data(point), count_of(point));
  } else if constexpr (!eigen_matrix<P> && P::InnerStrideAtCompileTime == 1) {
    return std::span<const T>(point.data(), length_of(point));
  } else {
    return strided_span<T>(point.data(), length_of(point),
                           point.cols() == 1 ? point.rowStride() : point.colStride());
  }
}

/// The elements of a list, a lazy view or the like, copied. Short ones stay on the stack.
template <class T>
class copied_elements {
 public:
  explicit copied_elements(std::size_t size)
      : size_(size), heap_(size > local_size ? new T[size] : nullptr) {}

  template <sized_range Range>
  explicit copied_elements(const Range& range) : copied_elements(count_of(range)) {
    T* next = data();
    for (auto&& element : range) *next++ = element;
  }

  // No std::unique_ptr, since <memory> is slow to compile.
  copied_elements(const copied_elements&) = delete;
  copied_elements& operator=(const copied_elements&) = delete;
  ~copied_elements() { delete[] heap_; }

  [[nodiscard]] T* data() { return heap_ != nullptr ? heap_ : local_; }
  [[nodiscard]] const T* begin() const { return heap_ != nullptr ? heap_ : local_; }
  [[nodiscard]] const T* end() const { return begin() + size_; }

 private:
  static constexpr std::size_t local_size = 2048 / sizeof(T) + 1;
  std::size_t size_;
  T* heap_;
  T local_[local_size];
};

/// The point itself if it is in memory, and otherwise a copy that is.
template <class P>
FARNESS_INLINE decltype(auto) stored(const P& point) {
  if constexpr (in_memory<P>) {
    return (point);
  } else if constexpr (eigen_dense<P>) {
    return point.derived().eval();
  } else {
    return copied_elements<element_t<P>>(point);
  }
}

/// The elements as consecutive T: where they are if they already are, and otherwise in `scratch`.
template <class T, class P>
const T* read_as(const P& point, T* scratch) {
  if constexpr (in_memory<P> && std::is_same_v<element_t<P>, T>) {
    if constexpr (!is_strided_span<decltype(elements_of(point))>) return elements_of(point).data();
  }
  const auto& in_place = stored(point);
  const auto elements = elements_of(in_place);
  for (std::size_t k = 0; k < elements.size(); ++k) {
    scratch[k] = static_cast<T>(elements[k]);  // NOLINT(bugprone-signed-char-misuse)
  }
  return scratch;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
