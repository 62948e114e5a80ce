#include "input/records.hpp"

#include <csv.h>
#include <utf8.h>

#include <algorithm>
#include <istream>
#include <new>
#include <utility>

#include "failure.hpp"
#include "input/text.hpp"

namespace csv {
namespace {

constexpr std::size_t chunk_size = 16'384;

std::string read_chunk(std::istream& in) {
  std::string chunk(chunk_size, '\0');
  in.read(chunk.data(), chunk_size);
  chunk.resize(static_cast<std::size_t>(in.gcount()));
  return chunk;
}

class splitter {
 public:
  splitter(char separator, std::string_view source, std::vector<record>& rows)
      : source_(source), rows_(&rows) {
    csv_init(&parser_, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_blk_size(&parser_, chunk_size);
  }
  splitter(const splitter&) = delete;
  splitter& operator=(const splitter&) = delete;
  ~splitter() { csv_free(&parser_); }

  /// A line at a time, since libcsv does not count them.
  void feed(std::string_view text) {
    while (!text.empty()) {
      const auto* const end =
          std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
      const auto piece = text.substr(0, static_cast<std::size_t>(end - text.begin()) + 1);
      text.remove_prefix(piece.size());
      row_bytes_ += piece.size();
      const bool parsed =
          csv_parse(&parser_, piece.data(), piece.size(), on_field, on_row, this) == piece.size();
      check_fields();
      if (!parsed) {
        stop(row_.size(),
             "a quote is out of place; a field with a \" in it must be in quotes, "
             "with that one doubled");
      }
      if (piece.back() == '\r' || (piece.back() == '\n' && !(after_return_ && piece.size() == 1))) {
        ++line_;
      }
      after_return_ = piece.back() == '\r';
      if (row_ended_) keep_row();
    }
  }

  void finish() {
    if (csv_fini(&parser_, on_field, on_row, this) != 0) {
      stop(row_.size(), "a quote is opened and never closed");
    }
    check_fields();
    keep_row();
  }

 private:
  // No exception may pass through libcsv, so these two only take note.
  static void on_field(void* bytes, std::size_t size, void* self) noexcept {
    auto& that = *static_cast<splitter*>(self);
    try {
      that.row_.text += trimmed({static_cast<const char*>(bytes), size});
      that.row_.ends.push_back(static_cast<std::uint32_t>(that.row_.text.size()));
    } catch (const std::bad_alloc&) {
      that.out_of_memory_ = true;
    }
  }
  static void on_row(int /*terminator*/, void* self) noexcept {
    static_cast<splitter*>(self)->row_ended_ = true;
  }

  template <class... Parts>
  [[noreturn]] void stop(std::size_t column, const Parts&... cause) const {
    fail(source_, ", line ", row_.line, ", column ", column + 1, ": ", cause...);
  }

  void check_length(std::size_t column, std::size_t bytes) const {
    if (bytes > longest_field) {
      stop(column, "the field is over the limit of ", longest_field, " bytes; is a quote open?");
    }
  }

  void check_fields() {
    if (out_of_memory_ || csv_error(&parser_) == CSV_ENOMEM) throw std::bad_alloc();
    for (; checked_ < row_.size(); ++checked_) {
      const std::string_view field = row_[checked_];
      check_length(checked_, field.size());
      if (!utf8::is_valid(field) || field.contains('\0')) {
        stop(checked_, "this is not UTF-8 text; save the table as \"CSV UTF-8\"");
      }
    }
    // An unfinished field may still hold its closing quote.
    check_length(row_.size(), std::max<std::size_t>(parser_.entry_pos, 1) - 1);
    if (row_bytes_ > longest_row) {
      stop(row_.size(), "the row is over the limit of ", longest_row, " bytes");
    }
  }

  void keep_row() {
    if (!row_.text.empty()) rows_->push_back(row_);
    row_.line = line_;
    row_.text.clear();
    row_.ends.clear();
    checked_ = 0;
    row_bytes_ = 0;
    row_ended_ = false;
  }

  csv_parser parser_{};
  std::string_view source_;
  std::vector<record>* rows_;
  std::size_t line_ = 1;
  bool after_return_ = false;
  record row_{1, {}, {}};
  std::size_t checked_ = 0;
  std::size_t row_bytes_ = 0;
  bool row_ended_ = false;
  bool out_of_memory_ = false;
};

}  // namespace

std::string read_head(std::istream& in) {
  constexpr std::ptrdiff_t enough_lines = 40;
  std::string head;
  for (std::ptrdiff_t lines = 0; in && lines < enough_lines && head.size() <= longest_row;) {
    const std::string chunk = read_chunk(in);
    lines += std::max(std::ranges::count(chunk, '\n'), std::ranges::count(chunk, '\r'));
    head += chunk;
  }
  return utf8::starts_with_bom(head) ? head.substr(sizeof utf8::bom) : head;
}

std::vector<record> try_records(std::string_view head, char separator) {
  std::vector<record> rows;
  try {
    splitter parser(separator, "", rows);
    parser.feed(head);
    parser.finish();
  } catch (const failure&) {  // NOLINT(bugprone-empty-catch): the rows so far are the answer
  }
  return rows;
}

std::vector<record> read_records(std::string_view head, std::istream& in, char separator,
                                 std::string_view source) {
  std::vector<record> rows;
  splitter parser(separator, source, rows);
  parser.feed(head);
  while (in) parser.feed(read_chunk(in));
  if (in.bad()) fail(source, ": it cannot be read");
  parser.finish();
  return rows;
}

}  // namespace csv
