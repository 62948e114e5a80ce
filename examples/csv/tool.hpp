#pragma once

#include <iosfwd>
#include <string>
#include <vector>

namespace csv {

struct console {
  std::istream& in;
  std::ostream& out;
  std::ostream& err;
  bool out_is_terminal = false;
  bool err_is_terminal = false;
};

/// The whole tool. Returns the exit status: 1 for bad input, and 2 for a bad command line.
int run(const std::vector<std::string>& arguments, const console& io);

}  // namespace csv
