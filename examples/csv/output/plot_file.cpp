#include "output/plot_file.hpp"

#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

#include "failure.hpp"
#include "input/text.hpp"

namespace csv {

namespace fs = std::filesystem;

plot_file::plot_file(const std::string& path, const request& asked)
    : path_(fs::weakly_canonical(path)),
      draft_(joined(path_.string(), '.', std::random_device()())) {
  if (!lower_case(path).ends_with(".svg")) {
    fail(path, ": the plot is SVG, so its name must end in .svg");
  }
  if (fs::exists(path_) && !fs::is_regular_file(path_)) fail(path, ": it is not a plain file");
  for (const std::string& input : {asked.file, asked.queries.value_or("-")}) {
    std::error_code absent;
    if (fs::equivalent(input, path_, absent)) fail(path, ": the plot would overwrite the table");
  }
  write_draft("");
  fs::remove(draft_);
}

void plot_file::write(std::string_view content) const {
  write_draft(content);
  fs::rename(draft_, path_);
}

void plot_file::write_draft(std::string_view content) const {
  std::ofstream file(draft_, std::ios::binary);
  file << content;
  file.close();
  if (file) return;
  const std::string cause = std::generic_category().message(errno);
  std::error_code absent;
  fs::remove(draft_, absent);
  fail(path_.string(), ": ", cause);
}

}  // namespace csv
