#pragma once

#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace csv {

template <class... Parts>
std::string joined(const Parts&... parts) {
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

/// What the user has to put right.
struct failure : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class... Parts>
[[noreturn]] void fail(const Parts&... parts) {
  throw failure(joined(parts...));
}

}  // namespace csv
