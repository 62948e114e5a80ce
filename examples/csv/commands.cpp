#include "commands.hpp"

#include <algorithm>
#include <farness/dbscan.hpp>
#include <filesystem>
#include <future>
#include <ostream>
#include <thread>

#include "output/cluster_map.hpp"
#include "output/fields.hpp"
#include "output/heat_map.hpp"

namespace csv {
namespace {

/// Values to hold at once. With their text they take under 10 MB.
constexpr std::size_t batch_values = std::size_t{1} << 17;

/// Calls `use(batch, options)`. No batch is a lone row, which farness would measure on another
/// route, and the matrix would then not be symmetric to the last digit.
void in_batches(const job& work, std::size_t rows_each, const auto& use) {
  const std::size_t count = work.input.subjects().size();
  for (batch part{0, 0}; part.last < count;) {
    part = {part.last, part.last + rows_each + 1 < count ? part.last + rows_each : count};
    const auto show = [&](std::size_t done, std::size_t total) {
      const double rows = static_cast<double>(part.size() * done) / static_cast<double>(total);
      work.progress.show((static_cast<double>(part.first) + rows) / static_cast<double>(count));
    };
    use(part, farness::options{work.asked.threads, show});
  }
}

void write(const job& work, std::string_view text) {
  work.progress.make_way();
  if (!(work.out << text)) fail("the output cannot be written");
}

/// Writes what `append(text, i)` makes of each subject. The digits take longer than the distances,
/// so the threads share this too.
void write_lines(const job& work, batch part, const auto& append) {
  const unsigned asked = work.asked.threads;
  const std::size_t threads = std::clamp<std::size_t>(
      asked == 0 ? std::thread::hardware_concurrency() : asked, 1, part.size());
  std::vector<std::future<std::string>> pieces;
  pieces.reserve(threads);
  for (std::size_t t = 0; t < threads; ++t) {
    pieces.push_back(std::async(t == 0 ? std::launch::deferred : std::launch::async, [&, t] {
      std::string text;
      for (std::size_t i = part.size() * t / threads; i < part.size() * (t + 1) / threads; ++i) {
        append(text, part.first + i);
      }
      return text;
    }));
  }
  for (std::future<std::string>& piece : pieces) write(work, piece.get());
}

std::string field_of(const job& work, std::string_view label) {
  return label_field(label, work.asked.raw_labels);
}

std::string row_fields(const job& work, const points& set, std::size_t i) {
  return std::to_string(set.rows[i]) + ',' + field_of(work, set.labels[i]);
}

std::string_view quantity(const job& work) {
  return work.asked.similarity ? "similarity" : "distance";
}

bool in_kilometres(const job& work) {
  return work.input.kind == input_kind::places && !work.asked.parameters.sphere;
}

std::string file_name(const job& work) {
  return std::filesystem::path(work.input.source).filename().string();
}

}  // namespace

std::string write_matrix(const job& work) {
  const points& subjects = work.input.subjects();
  const std::size_t width = work.input.data.size();
  std::string header = field_of(work, work.input.label_title);
  for (const std::string& label : work.input.data.labels) header += ',' + field_of(work, label);
  write(work, header + '\n');

  heat_map picture(subjects.labels, work.input.data.labels);
  std::vector<double> values;
  const std::size_t rows_each = std::max<std::size_t>(batch_values / width, 6);
  in_batches(work, rows_each, [&](batch part, const auto& options) {
    values.resize(part.size() * width);
    work.measured.matrix(part, values, options);
    const auto row = [&](std::size_t i) {
      return std::span(values).subspan((i - part.first) * width, width);
    };
    write_lines(work, part, [&](std::string& text, std::size_t i) {
      text += field_of(work, subjects.labels[i]);
      for (std::size_t j = 0; double& value : row(i)) {
        if (work.asked.similarity) value = work.measured.similarity(i, j++, value);
        append_number(text += ',', value, work.asked.digits);
      }
      text += '\n';
    });
    if (!work.asked.plot) return;
    for (std::size_t i = part.first; i < part.last; ++i) picture.add_row(i, row(i));
  });
  if (!work.asked.plot) return {};
  return picture.draw(joined(file_name(work), ": ", work.metric_name, ' ', quantity(work)),
                      in_kilometres(work) ? "km" : std::string(quantity(work)));
}

void write_neighbours(const job& work) {
  const request& asked = work.asked;
  const dataset& input = work.input;
  const bool by_count = asked.what == command::nearest;
  const std::size_t most = by_count ? std::min(asked.k, input.data.size()) : input.data.size();
  // Within a radius a list might be the whole table, but seldom is.
  const std::size_t rows_each = std::max<std::size_t>(batch_values / most, by_count ? 6 : 48);

  in_batches(work, rows_each, [&](batch part, const auto& options) {
    // A row of the table finds itself too, and that is left out.
    const neighbour_lists lists =
        by_count ? work.measured.nearest(part, most + (input.queries ? 0 : 1), options)
                 : work.measured.within(part, asked.radius, options);
    if (part.first == 0) {
      write(work, joined("row,label,rank,neighbour_row,neighbour,", quantity(work), '\n'));
    }
    write_lines(work, part, [&](std::string& text, std::size_t i) {
      const std::string subject = row_fields(work, input.subjects(), i) + ',';
      std::size_t rank = 0;
      for (const auto [j, distance] : lists[i - part.first]) {
        if ((j == i && !input.queries) || ++rank > most) continue;
        text += subject + std::to_string(rank) + ',' + row_fields(work, input.data, j) + ',';
        append_number(text, asked.similarity ? work.measured.similarity(i, j, distance) : distance,
                      asked.digits);
        text += '\n';
      }
    });
  });
}

std::string write_clusters(const job& work) {
  const request& asked = work.asked;
  const points& data = work.input.data;
  const auto show = [&](std::size_t done, std::size_t total) {
    work.progress.show(static_cast<double>(done) / static_cast<double>(total));
  };
  const farness::clustering found =
      work.measured.dbscan({asked.radius, asked.min_samples}, {asked.threads, show});

  write(work, "row,label,cluster,kind\n");
  write_lines(work, {0, data.size()}, [&](std::string& text, std::size_t i) {
    const std::string_view in_cluster =
        std::ranges::binary_search(found.core_points, i) ? ",core\n" : ",border\n";
    text += row_fields(work, data, i) + ',' + std::to_string(found.labels[i]);
    text += found.labels[i] < 0 ? ",noise\n" : in_cluster;
  });
  if (!asked.plot) return {};
  return draw_clusters(
      project(work.input), found.labels, data.labels,
      joined(file_name(work), ": ", found.cluster_count,
             found.cluster_count == 1 ? " cluster" : " clusters"),
      joined("DBSCAN under ", work.metric_name, ", with eps ", asked.radius,
             in_kilometres(work) ? " km" : "", " and min-samples ", asked.min_samples));
}

}  // namespace csv
