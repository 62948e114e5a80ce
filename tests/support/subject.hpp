#pragma once

// A metric under test, behind plain functions. Its kernels are then compiled once, and a test that
// loops over `subjects<T>()` covers every metric on every route.

#include <Eigen/Core>
#include <cstddef>
#include <cstdint>
#include <farness/options.hpp>
#include <farness/points.hpp>
#include <farness/properties.hpp>
#include <farness/search_strategy.hpp>
#include <farness/strided_span.hpp>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "searcher.hpp"
#include "twins.hpp"

namespace test {

template <class T>
using matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// Any result, widened without loss.
using table = matrix<double>;

enum class domain : std::uint8_t { vectors, histograms, symbols, flags, places, cells };

/// A row of the accuracy promise.
enum class promise : std::uint8_t {
  relative,
  relative_above_a_floor,
  near_zero_by_root,
  at_least_one,
  at_least_a_tenth,
  of_its_size,
  on_earth,
  on_a_chart,
  exact
};

struct facts {
  std::string name;
  domain takes;
  promise accuracy;
  std::function<twin::real(const twin::point&, const twin::point&)> formula;
  std::size_t longest = SIZE_MAX;
  /// For `promise::of_its_size`: the error is at most t times this.
  std::function<twin::real(const twin::point&, const twin::point&)> size = nullptr;
  /// Its points are made with some coordinates NaN.
  bool skips_missing = false;

  [[nodiscard]] bool takes_any_size() const {
    return takes == domain::vectors || takes == domain::histograms;
  }
};

/// The metric on points of A against points of B.
template <class A, class B = A>
struct subject : facts {
  using left = farness::points_view<A>;
  using right = farness::points_view<B>;

  farness::metric_properties properties;
  bool gives_float = false;
  std::function<double(std::span<const A>, std::span<const B>)> pair;
  std::function<table(left, right, const farness::options&)> pairwise;

  /// It exists where A and B are both float or both double.
  std::function<searcher<A>(left, farness::search_strategy)> index;

  // So do the routes below, for one metric of each family. They run the kernels of those above.
  std::function<double(farness::strided_span<A>, farness::strided_span<B>)> strided_pair;
  std::function<table(farness::points_view<A, false>, farness::points_view<B, false>)> strided;
  std::function<table(left)> among;
  /// The square matrix that `condensed` stands for.
  std::function<table(left)> condensed;
  std::function<table(left, right)> paired;
  std::function<table(left, right)> blocks;
};

template <class A, class B = A>
const std::vector<subject<A, B>>& subjects();

/// Those that `subjects<T>()` takes from other files, which compile beside its own.
template <class T>
std::vector<subject<T>> further_subjects();
template <class T>
std::vector<subject<T>> histogram_subjects();

template <class A, class B = A>
const subject<A, B>& subject_named(std::string_view name) {
  for (const auto& metric : subjects<A, B>()) {
    if (metric.name == name) return metric;
  }
  throw std::out_of_range(std::string(name));
}

}  // namespace test
