#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <farness/detail/config.hpp>
#include <farness/detail/simd/cache.hpp>
#include <memory>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace farness::detail::inline FARNESS_FLAGS {

constexpr std::size_t divide_up(std::size_t n, std::size_t unit) {
  return n / unit + (n % unit != 0 ? 1 : 0);
}

/// `divide_up` for an n that is not 0. A small matrix would notice the division.
constexpr std::size_t pieces_in(std::size_t n, std::size_t unit) {
  return n <= unit ? 1 : divide_up(n, unit);
}

constexpr std::size_t round_up(std::size_t n, std::size_t unit) {
  return divide_up(n, unit) * unit;
}

constexpr std::size_t smaller(std::size_t a, std::size_t b) { return a < b ? a : b; }

constexpr std::size_t larger(std::size_t a, std::size_t b) { return a < b ? b : a; }

/// `std::copy_n` without a call, which a row of a small matrix would notice.
template <std::size_t Limit, class T>
FARNESS_INLINE void copy_fewer_than(const T* from, std::size_t count, T* to) {
  if constexpr (Limit > 1) {
    constexpr std::size_t piece = std::bit_floor(Limit - 1);
    const std::size_t taken = count & piece;
    if (taken != 0) std::memcpy(to, from, piece * sizeof(T));
    copy_fewer_than<piece>(from + taken, count, to + taken);
  }
}

/// For fresh memory that is about to be filled: faulting in small pages would take longer than
/// computing the distances that they hold.
inline void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20;
  if (bytes >= 2 * huge_page && std::align(huge_page, huge_page, memory, bytes) != nullptr) {
    madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
  }
#endif
}

/// Room on the stack for the numbers of a small call, which would notice an allocation.
template <class T>
struct local_room {
  static constexpr std::size_t size = 4096 / sizeof(T);
  alignas(cache_line) T numbers[size];
};

/// Uninitialised numbers that start on a cache line.
template <class T>
class buffer {
 public:
  buffer() = default;
  /// It uses the `room`, if there is one and that is large enough.
  explicit buffer(std::size_t size, local_room<T>* room = nullptr) {
    if (room != nullptr && size <= room->size) {
      data_ = room->numbers;
    } else {
      allocate(size);
    }
  }

  [[nodiscard]] T* data() const { return data_; }

 private:
  [[gnu::noinline]] void allocate(std::size_t size) {
    memory_.reset(new T[size + divide_up(cache_line, sizeof(T))]);
    void* first = static_cast<void*>(memory_.get());
    std::size_t bytes = size * sizeof(T) + cache_line;
    data_ = static_cast<T*>(std::align(cache_line, size * sizeof(T), first, bytes));
    prefer_huge_pages(first, size * sizeof(T));
  }

  std::unique_ptr<T[]> memory_;
  T* data_ = nullptr;
};

/// A buffer that never moves, and so can hold a few numbers within itself.
template <class T>
class local_buffer {
 public:
  explicit local_buffer(std::size_t size) : memory_(size, &room_) {}
  local_buffer(const local_buffer&) = delete;
  local_buffer& operator=(const local_buffer&) = delete;
  ~local_buffer() = default;

  [[nodiscard]] T* data() const { return memory_.data(); }

 private:
  local_room<T> room_;
  buffer<T> memory_;
};

}  // namespace farness::detail::inline FARNESS_FLAGS
