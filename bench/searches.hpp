#pragma once

// What the duels of searches share.

#include <cstddef>

#include "duel.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace bench {

/// Both sides return what they found, which must be equal.
template <class Ours, class Peer>
contestants finding(const Ours& ours, const Peer& peer, std::size_t units) {
  return {[=] { static_cast<void>(ours()); }, [=] { static_cast<void>(peer()); },
          [=] { return ours() == peer(); }, units};
}

/// The bytes in use on the heap, where the C library tells.
inline double heap_bytes() {
#ifdef __GLIBC__
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
#else
  return 0;
#endif
}

}  // namespace bench
