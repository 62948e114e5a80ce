#pragma once

// All of the tool's calls into farness.

#include <farness/farness.hpp>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "failure.hpp"
#include "input/dataset.hpp"
#include "metrics/space.hpp"

namespace csv {

namespace fn = farness;

// Each of these presents a batch of the points as a kind of metric takes them.

struct as_vectors {
  const points& all;

  [[nodiscard]] auto operator()(batch part) const {
    return fn::rows(all.numbers.data() + part.first * all.width, part.size(), all.width);
  }
};

struct as_texts {
  const points& all;

  [[nodiscard]] auto operator()(batch part) const {
    return std::span(all.texts).subspan(part.first, part.size());
  }
};

struct as_places {
  std::vector<fn::lat_lon> places;

  explicit as_places(const points& all) : places(all.size()) {
    for (std::size_t i = 0; i < all.size(); ++i) places[i] = fn::as_lat_lon(all[i]);
  }
  [[nodiscard]] auto operator()(batch part) const {
    return std::span(places).subspan(part.first, part.size());
  }
};

struct as_bits {
  std::size_t width;
  std::size_t words_each = (width + 63) / 64;
  std::vector<std::uint64_t> words;

  explicit as_bits(const points& all) : width(all.width), words(all.size() * words_each) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      for (std::size_t k = 0; k < width; ++k) {
        words[i * words_each + k / 64] |= static_cast<std::uint64_t>(all[i][k]) << k % 64;
      }
    }
  }
  [[nodiscard]] auto operator()(batch part) const {
    return fn::bit_rows(words.data() + part.first * words_each, part.size(), width);
  }
};

template <class Form, class Metric>
class space_under final : public space {
  using point = fn::point_t<std::invoke_result_t<Form, batch>>;
  static constexpr bool similar = requires(Metric m, point a) { m.similarity(a, a); };

 public:
  space_under(const dataset& input, Metric metric)
      : metric_(std::move(metric)),
        data_{input.data},
        subjects_{input.subjects()},
        all_{0, input.data.size()} {}

  void matrix(batch subjects, std::span<double> out, const fn::options& options) const override {
    Eigen::Map<fn::distance_matrix<double>> rows(out.data(),
                                                 static_cast<Eigen::Index>(subjects.size()),
                                                 static_cast<Eigen::Index>(all_.size()));
    fn::pairwise_into(rows, subjects_(subjects), data_(all_), metric_, options);
  }

  neighbour_lists nearest(batch subjects, std::size_t k, const fn::options& options) override {
    return in_doubles(index().nearest_each(subjects_(subjects), k, options));
  }

  neighbour_lists within(batch subjects, double radius, const fn::options& options) override {
    return in_doubles(index().within_each(subjects_(subjects), radius, options));
  }

  fn::clustering dbscan([[maybe_unused]] const fn::dbscan_parameters& parameters,
                        [[maybe_unused]] const fn::options& options) override {
    if constexpr (requires { requires !Metric::properties().symmetric; }) {
      fail("dbscan needs a symmetric metric, and ", Metric::name, " is not");
    } else {
      return fn::dbscan(index(), parameters, options);
    }
  }

  [[nodiscard]] bool has_similarity() const override { return similar; }

  [[nodiscard]] double similarity([[maybe_unused]] std::size_t i, [[maybe_unused]] std::size_t j,
                                  [[maybe_unused]] double distance) const override {
    if constexpr (!similar) {
      return distance;
    } else if constexpr (std::is_same_v<Metric, fn::cosine> ||
                         std::is_same_v<Metric, fn::correlation>) {
      return 1 - distance;
    } else {
      return metric_.similarity(subjects_({i, i + 1})[0], data_(all_)[j]);
    }
  }

 private:
  const auto& index() { return index_ ? *index_ : index_.emplace(data_(all_), metric_); }

  static neighbour_lists in_doubles(const auto& found) {
    neighbour_lists lists(found.size());
    for (std::size_t q = 0; q < found.size(); ++q) {
      lists[q].reserve(found[q].size());
      for (const auto [i, distance] : found[q]) {
        lists[q].push_back({i, static_cast<double>(distance)});
      }
    }
    return lists;
  }

  Metric metric_;
  Form data_;
  Form subjects_;
  batch all_;
  std::optional<fn::search_index<point, Metric>> index_;
};

template <class Form = as_vectors, class Metric>
std::unique_ptr<space> under(const dataset& input, Metric metric) {
  return std::make_unique<space_under<Form, Metric>>(input, std::move(metric));
}

/// For a metric without parameters.
template <class Metric, class Form = as_vectors>
std::unique_ptr<space> plain(const dataset& input, const metric_parameters& /*none*/) {
  return under<Form>(input, Metric{});
}

}  // namespace csv
