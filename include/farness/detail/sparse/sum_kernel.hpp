#pragma once

// Keeps a fold's type, which Minkowski chooses at run time, out of the inverted index.

#include <farness/detail/families/vectors.hpp>
#include <farness/detail/simd/dispatch.hpp>
#include <farness/detail/sparse/estimates.hpp>
#include <farness/detail/sparse/prepared_rows.hpp>
#include <memory>

namespace farness::detail::inline FARNESS_FLAGS {

class sum_kernel {
 public:
  virtual ~sum_kernel() = default;

  [[nodiscard]] virtual prepared_rows prepare(const row_layout& layout, value_writer write,
                                              bool left) const = 0;
  virtual void estimate(const stretch_task& task) const = 0;
};

template <class Fold>
class sum_kernel_of final : public sum_kernel {
 public:
  explicit sum_kernel_of(const Fold& fold) : fold_(fold) {}

  [[nodiscard]] prepared_rows prepare(const row_layout& layout, value_writer write,
                                      bool left) const override {
    return prepare_rows(fold_, layout, write, left);
  }
  void estimate(const stretch_task& task) const override {
    simd::dispatch<estimating_job<Fold>>(&fold_, &task);
  }

 private:
  Fold fold_;
};

/// Null if the metric is no sum. A fold for doubles serves float results too.
template <class Metric>
std::shared_ptr<const sum_kernel> sum_kernel_for(const Metric& metric) {
  if constexpr (requires { metric.sparse_fold(); }) {
    return sum_kernel_for(metric.sparse_fold());
  } else {
    return with_fold<double>(
        metric, []<class Fold>([[maybe_unused]] const Fold& fold) -> std::shared_ptr<sum_kernel> {
          if constexpr (combines<Fold, typename fold_terms<Fold, one_double>::total>) {
            return nullptr;
          } else {
            return std::make_shared<sum_kernel_of<Fold>>(fold);
          }
        });
  }
}

}  // namespace farness::detail::inline FARNESS_FLAGS
