#include "input/names.hpp"

#include <algorithm>
#include <initializer_list>
#include <string>

#include "input/text.hpp"

namespace csv {
namespace {

using name_list = std::initializer_list<std::string_view>;

/// A column's name, as words in lower case.
struct phrase {
  std::string key;

  [[nodiscard]] bool is(name_list choices) const { return std::ranges::count(choices, key) != 0; }
  [[nodiscard]] bool has(name_list words) const {
    return std::ranges::any_of(words, [&](std::string_view word) {
      return (' ' + key + ' ').contains(' ' + std::string(word) + ' ');
    });
  }
  [[nodiscard]] bool ends_in(name_list words) const {
    return phrase{key.substr(key.rfind(' ') + 1)}.is(words);
  }
};

/// "pickup long" is a longitude beside "pickup lat", but "hair long" is not.
bool pairs_with_latitude(const record& header, const std::string& key) {
  const std::string start = key.substr(0, key.rfind(' ') + 1);
  for (std::size_t c = 0; c < header.size(); ++c) {
    if (phrase{key_of(header[c])}.is({start + "lat", start + "latitude"})) return true;
  }
  return false;
}

}  // namespace

role role_of(const record& header, std::size_t column) {
  if (header.size() == 0) return role::unknown;
  // R and pandas write their row numbers first, under no name.
  if ((column == 0 && header[0].empty()) || header[column] == "#") return role::id;

  const phrase name{key_of(header[column])};
  if (name.has({"lat", "latitude"})) return role::latitude;
  if (name.has({"lon", "lng", "longitude"}) || name.is({"long", "long deg"}) ||
      (name.ends_in({"long"}) && pairs_with_latitude(header, name.key))) {
    return role::longitude;
  }
  if (name.has({"id", "uuid"}) ||
      name.ends_in({"code", "key", "no", "nr", "zip", "postcode", "zipcode", "pincode", "phone"}) ||
      name.is({"index", "idx", "row", "rowid", "row number", "number", "unnamed 0", "sku"})) {
    return role::id;
  }
  if (name.key.ends_with("id") || name.ends_in({"number", "num"}) ||
      name.is({"account", "customer", "item", "patient", "sample", "serial", "subject", "user"})) {
    return role::possible_id;
  }
  if (name.ends_in({"name"}) || name.is({"title", "word", "place"})) return role::name;
  if (name.ends_in({"label", "class", "cluster"}) ||
      name.is({"target", "category", "group", "species"})) {
    return role::category;
  }
  // A spreadsheet may save a date as a count of days. "Sales to date" is an amount.
  if (name.ends_in({"date", "datetime", "timestamp", "dob"}) && !name.key.ends_with(" to date")) {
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
