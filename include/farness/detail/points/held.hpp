#pragma once

#include <farness/detail/config.hpp>
#include <type_traits>
#include <utility>

// Outside `detail`, because this is part of public types.
namespace farness::ownership {

/// Refers to an lvalue (P is a reference), or takes over a temporary.
template <class P>
class held {
 public:
  using type = std::remove_cvref_t<P>;

  FARNESS_INLINE explicit held(P point) : point_(std::move(point)) {}
  [[nodiscard]] FARNESS_INLINE const type& get() const { return point_; }

 private:
  type point_;
};

template <class P>
class held<P&> {
 public:
  using type = std::remove_cv_t<P>;

  FARNESS_INLINE explicit held(const type& point) : point_(__builtin_addressof(point)) {}
  [[nodiscard]] FARNESS_INLINE const type& get() const { return *point_; }

 private:
  const type* point_;
};

}  // namespace farness::ownership
