#pragma once

#include <cstddef>
#include <farness/detail/points/index_iterator.hpp>

namespace farness {

/// A view of numbers that lie a fixed number of elements apart, such as a row of a column-major
/// matrix.
template <class T>
class strided_span : public iteration::indexed_view<strided_span<T>> {
 public:
  FARNESS_INLINE strided_span() = default;
  FARNESS_INLINE strided_span(const T* first, std::size_t size, std::ptrdiff_t stride)
      : first_(first), size_(size), stride_(stride) {}

  [[nodiscard]] FARNESS_INLINE std::size_t size() const { return size_; }
  [[nodiscard]] FARNESS_INLINE std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] FARNESS_INLINE const T& operator[](std::size_t i) const {
    return first_[static_cast<std::ptrdiff_t>(i) * stride_];
  }

 private:
  const T* first_ = nullptr;
  std::size_t size_ = 0;
  std::ptrdiff_t stride_ = 1;
};

}  // namespace farness
