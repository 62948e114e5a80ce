#include "input/text.hpp"

#include <utf8.h>

#include <algorithm>
#include <cctype>

namespace csv {

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view no_break_space = "\u00a0";
  for (std::size_t before = SIZE_MAX; text.size() < before;) {
    before = text.size();
    for (const std::string_view blank : {{" "}, {"\t"}, no_break_space}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::string key_of(std::string_view name) {
  std::string key;
  unsigned char before = ' ';
  for (const char c : trimmed(name)) {
    const auto byte = static_cast<unsigned char>(c);
    const bool in_word = byte >= 0x80 || std::isalnum(byte) != 0;
    const bool hump = std::islower(before) != 0 && std::isupper(byte) != 0;
    if ((!in_word || hump) && !key.empty() && key.back() != ' ') key += ' ';
    if (in_word) key += c;
    before = byte;
  }
  return lower_case(trimmed(key));
}

std::string excerpt(std::string_view text, std::size_t most_letters) {
  std::u32string letters = utf8::utf8to32(utf8::replace_invalid(text));
  if (letters.size() > most_letters) letters = letters.substr(0, most_letters - 1) + U'…';
  // These would steer a terminal, or are not allowed in XML.
  const auto unprintable = [](char32_t c) {
    return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0xfffe || c == 0xffff;
  };
  std::ranges::replace_if(letters, unprintable, U' ');
  return utf8::utf32to8(letters);
}

std::string shown(std::string_view text) { return '"' + excerpt(text, 40) + '"'; }

}  // namespace csv
