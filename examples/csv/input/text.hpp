#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace csv {

std::string_view trimmed(std::string_view text);

/// Only ASCII letters change.
std::string lower_case(std::string_view text);

/// What two spellings of a name share: "Bill Length" and "bill_length" both give "bill length".
std::string key_of(std::string_view name);

/// Text on one line, without control characters, and cut to a number of letters.
std::string excerpt(std::string_view text, std::size_t most_letters);

/// A cell or a name, as a message shows it.
std::string shown(std::string_view text);

}  // namespace csv
