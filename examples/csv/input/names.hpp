#pragma once

// What the usual names of columns mean.

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "input/records.hpp"

namespace csv {

enum class role : std::uint8_t {
  unknown,
  id,
  possible_id,  ///< "userid" is one, and "acid" is not: the values have to tell
  name,
  category,  ///< or a date: numbers that are measured only on request
  latitude,
  longitude
};

role role_of(const record& header, std::size_t column);

/// Whether two names differ only in letter case, spaces and punctuation.
bool same_name(std::string_view a, std::string_view b);

}  // namespace csv
