#pragma once

// What the usual names of columns mean.

#include <cstdint>
#include <string_view>

namespace csv {

enum class role : std::uint8_t { unknown, id, name, category, latitude, longitude };

role role_of(std::string_view column_name);

/// Whether two names differ only in letter case, spaces and punctuation.
bool same_name(std::string_view a, std::string_view b);

}  // namespace csv
