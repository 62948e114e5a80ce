#pragma once

#include <filesystem>
#include <string_view>

#include "request.hpp"

namespace csv {

/// A file that is written whole or not at all.
class plot_file {
 public:
  /// Throws `failure` at once, before any work, if it cannot be written or is one of the tables.
  plot_file(const std::string& path, const request& asked);

  void write(std::string_view content) const;

 private:
  void write_draft(std::string_view content) const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
};

}  // namespace csv
