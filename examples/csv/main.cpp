// farness-csv: distances between the rows of the user's own table. docs/csv.md is its manual.

#include <unistd.h>

#include <csignal>
#include <iostream>

#include "tool.hpp"

int main(int argc, char** argv) {
  std::signal(SIGXFSZ, SIG_IGN);  // a plot over the size limit is then an error, and is removed
  std::ios::sync_with_stdio(false);
  return csv::run(
      {argv + 1, argv + argc},
      {std::cin, std::cout, std::cerr, isatty(STDOUT_FILENO) == 1, isatty(STDERR_FILENO) == 1});
}
