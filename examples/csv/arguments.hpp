#pragma once

#include <iosfwd>
#include <string>
#include <variant>
#include <vector>

#include "request.hpp"

namespace csv {

/// The request; or the exit status, once help or a mistake has been printed.
std::variant<request, int> parse_arguments(const std::vector<std::string>& arguments,
                                           std::ostream& out, std::ostream& err);

}  // namespace csv
