#include "input/names.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "input/text.hpp"

namespace csv {

role role_of(std::string_view column_name) {
  const std::string key = key_of(column_name);
  const auto is = [&](std::initializer_list<std::string_view> choices) {
    return std::ranges::count(choices, key) != 0;
  };
  const auto any_word = [&](std::initializer_list<std::string_view> choices, bool only_last) {
    return std::ranges::any_of(choices, [&](std::string_view word) {
      const std::string spaced = ' ' + std::string(word) + ' ';
      const std::string all = ' ' + key + ' ';
      return only_last ? all.ends_with(spaced) : all.find(spaced) != std::string::npos;
    });
  };
  const auto has = [&](std::initializer_list<std::string_view> choices) {
    return any_word(choices, false);
  };
  const auto ends_in = [&](std::initializer_list<std::string_view> choices) {
    return any_word(choices, true);
  };

  if (has({"lat", "latitude"})) return role::latitude;
  if (has({"lon", "lng", "longitude"}) || is({"long", "long deg"}) || ends_in({"long"})) {
    return role::longitude;
  }
  // R and pandas write their row numbers under no name.
  if (has({"id", "uuid"}) || ends_in({"code", "key", "no", "nr", "zip", "postcode", "zipcode"}) ||
      is({"", "index", "idx", "row", "rowid", "row number", "number", "unnamed 0", "sku"})) {
    return role::id;
  }
  if (ends_in({"name"}) || is({"title", "word", "place"})) return role::name;
  if (ends_in({"label", "class", "cluster"}) || is({"target", "category", "group", "species"})) {
    return role::category;
  }
  return role::unknown;
}

bool same_name(std::string_view a, std::string_view b) {
  const auto letters = [](std::string_view name) {
    std::string key = key_of(name);
    std::erase(key, ' ');
    return key.empty() ? std::string(name) : key;
  };
  return letters(a) == letters(b);
}

}  // namespace csv
