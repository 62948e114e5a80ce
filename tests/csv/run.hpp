#pragma once

// Runs the tool in this process.

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "tool.hpp"

namespace test {

struct outcome {
  int status;
  std::string out;
  std::string err;
};

/// The command's words are split at spaces, and `last` is one more.
inline outcome run(const std::string& command, std::istream& in, const std::string& last = "") {
  std::istringstream words(command);
  std::vector<std::string> arguments(std::istream_iterator<std::string>(words), {});
  if (!last.empty()) arguments.push_back(last);
  std::ostringstream out;
  std::ostringstream err;
  const int status = csv::run(arguments, {in, out, err});
  return {status, out.str(), err.str()};
}

inline outcome run(const std::string& command, const std::string& table,
                   const std::string& last = "") {
  std::istringstream in(table);
  return run(command, in, last);
}

inline std::string result(const std::string& command, const std::string& table,
                          const std::string& last = "") {
  const outcome got = run(command, table, last);
  CAPTURE(command, table, got.err);
  CHECK(got.status == 0);
  return got.out;
}

/// The message of a run that has to fail, and to write nothing.
inline std::string refusal(const std::string& command, const std::string& table,
                           const std::string& last = "") {
  const outcome got = run(command, table, last);
  CAPTURE(command, table);
  CHECK(got.status != 0);
  CHECK(got.out.empty());
  return got.err;
}

/// A temporary folder.
class folder {
 public:
  folder() { std::filesystem::create_directory(path_); }
  folder(const folder&) = delete;
  folder& operator=(const folder&) = delete;
  ~folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path(const std::string& name) const { return (path_ / name).string(); }
  bool empty() const { return std::filesystem::is_empty(path_); }

  std::string write(const std::string& name, const std::string& text) const {
    std::ofstream(path(name)) << text;
    return path(name);
  }
  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name)).rdbuf();
    return text.str();
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("farness-" + std::to_string(std::random_device()()));
};

}  // namespace test
