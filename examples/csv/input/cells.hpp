#pragma once

// What one cell holds.

#include <cstdint>
#include <optional>
#include <string_view>

namespace csv {

/// The number, where `decimal` is the decimal mark. Digits may be grouped, and yes, no,
/// true and false are 1 and 0. It is infinite if no double holds it.
std::optional<double> number_in(std::string_view cell, char decimal);

/// Empty, NA, null or the like.
bool is_missing(std::string_view cell);

/// What follows the number in a cell such as "39.1 mm". Empty for any other cell.
std::string_view unit_of(std::string_view cell);

enum class content : std::uint8_t { missing, number, text };

/// A number may have either decimal mark here, and even a sign such as $ or %. Such a cell is
/// refused later, which is better than leaving its column out as text.
content content_of(std::string_view cell);

}  // namespace csv
