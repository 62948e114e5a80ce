#pragma once

// Whether a tree pays depends on the points, so it is tried. The trials count work and not time, so
// that the choice is the same on every run.

#include <cstddef>
#include <farness/detail/search/collector.hpp>
#include <farness/detail/search/nearest.hpp>
#include <farness/detail/search/selection.hpp>
#include <optional>

namespace farness::detail::inline FARNESS_FLAGS {

/// The mean work of finding some of the tree's own points their 10 nearest others.
template <class Tree, class Source>
double mean_work(const Tree& tree, std::size_t count, const Source& source,
                 measurer<double> measure) {
  const std::size_t probes = smaller(count, 16);
  const nearest_task<double> task{.k = 11, .measure = measure};
  nearest_collector<double> probe(task);
  std::size_t work = 0;
  for (std::size_t p = 0; p < probes; ++p) {
    probe.query = sampled(p, probes, count);
    probe.start(0);
    work += tree.search(probe, source);
    probe.settle();
  }
  return static_cast<double>(work) / static_cast<double>(probes);
}

struct tree_terms {
  /// A tree on a sample of this many that does this much work will not pay on all the points.
  std::size_t samples;
  double hopeless_work;
  double most_work;
};

/// `Tree(setting, count, source)`, if it pays. `on_sample(which)` is the source of some points.
template <class Tree, class Setting, class Source, class OnSample>
std::optional<Tree> tree_that_pays(const Setting& setting, std::size_t count, const Source& source,
                                   const OnSample& on_sample, measurer<double> measure,
                                   const tree_terms& terms) {
  if (count >= 2 * terms.samples) {
    const auto which = [&](std::size_t i) { return sampled(i, terms.samples, count); };
    const auto measure_sample = [&](std::size_t i, std::size_t j) {
      return measure(which(i), which(j));
    };
    const auto sample = on_sample(which);
    const Tree tree(setting, terms.samples, sample);
    if (mean_work(tree, terms.samples, sample, measure_sample) > terms.hopeless_work) return {};
  }
  Tree tree(setting, count, source);
  if (mean_work(tree, count, source, measure) > terms.most_work) return {};
  return tree;
}

}  // namespace farness::detail::inline FARNESS_FLAGS
