#include "output/progress.hpp"

#include <ostream>
#include <string>

namespace csv {

void progress_bar::show(double share) {
  constexpr std::size_t length = 40;
  if (terminal_ == nullptr || clock::now() < next_) return;
  next_ = clock::now() + std::chrono::milliseconds(100);
  const auto full = static_cast<std::size_t>(share * length);
  *terminal_ << "\r[" << std::string(full, '#') << std::string(length - full, ' ') << "] "
             << static_cast<int>(share * 100) << '%' << std::flush;
  visible_ = true;
}

void progress_bar::clear() {
  if (visible_) *terminal_ << "\r\033[K" << std::flush;
  visible_ = false;
}

}  // namespace csv
