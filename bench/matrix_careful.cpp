// Input on which most pairs take the careful path, or would in a naive design. Each is to stay
// within 4 times our usual time (a ratio of 0.25), or else be no slower than the loop.

#include <farness/farness.hpp>
#include <random>

#include "duel.hpp"
#include "inputs.hpp"
#include "loops.hpp"

namespace bench {
namespace {

namespace fn = farness;

/// Ways to spoil the usual points.
template <class T>
struct spoil {
  static void duplicates(matrix<T>& points) {
    points.rowwise() = clustered<T>(1, width(points), 1).row(0);
  }

  static void nearly_equal(matrix<T>& points) {
    const matrix<T> noise = points / 10'000;
    duplicates(points);
    points += noise;
  }

  static void zero_rows(matrix<T>& points) {
    for (Eigen::Index i = 0; i < points.rows(); ++i) {
      if (i % 10 != 0) points.row(i).setZero();
    }
  }

  static void sparse(matrix<T>& points) {
    std::mt19937 random(static_cast<unsigned>(points.rows()));
    points = points.unaryExpr([&](T x) { return random() % 10 == 0 ? x : 0; });
  }

 private:
  static std::size_t width(const matrix<T>& points) {
    return static_cast<std::size_t>(points.cols());
  }
};

template <class T, class Metric, class Loop>
void add_spoilt(const std::string& kind, void (*change)(matrix<T>&), Metric metric, Loop loop) {
  for (const std::size_t d : {16U, 131U}) {
    for (const bool against_loop : {false, true}) {
      const std::string name = name_of<T>("careful/" + std::string(Metric::name) + "/" + kind, d);
      add_duel(name, {against_loop ? "loop" : "our usual", {}}, [=](const auto& time) {
        const vector_input<T> usual(d);
        vector_input<T> in = usual;
        change(in.x);
        change(in.y);
        const auto ours = [&](const vector_input<T>& points) {
          fn::pairwise_into(in.out, fn::rows(points.x), fn::rows(points.y), metric);
        };
        contestants sides =
            into(in.out, [&] { ours(in); }, [&] { loop(task_of(in.x, in.y, in.out)); });
        if (!against_loop) sides.peer = [&] { ours(usual); };
        time(sides);
      });
    }
  }
}

template <class T>
void add_careful_duels() {
  using loop = loops<T>;
  const auto cube_loop = [](const auto& task) { loop::minkowski(task, 3); };
  add_spoilt<T>("duplicates", spoil<T>::duplicates, fn::euclidean{}, loop::euclidean);
  add_spoilt<T>("zero_rows", spoil<T>::zero_rows, fn::euclidean{}, loop::euclidean);
  add_spoilt<T>("duplicates", spoil<T>::duplicates, fn::minkowski{3}, cube_loop);
  add_spoilt<T>("zero_rows", spoil<T>::zero_rows, fn::cosine{}, loop::cosine);
  add_spoilt<T>("zero_rows", spoil<T>::zero_rows, fn::canberra{}, loop::canberra);
  add_spoilt<T>("duplicates", spoil<T>::duplicates, fn::kl_divergence{}, loop::kl_divergence);
  add_spoilt<T>("nearly_equal", spoil<T>::nearly_equal, fn::kl_divergence{}, loop::kl_divergence);
  add_spoilt<T>("nearly_equal", spoil<T>::nearly_equal, fn::bhattacharyya{}, loop::bhattacharyya);
  add_spoilt<T>("sparse", spoil<T>::sparse, fn::bhattacharyya{}, loop::bhattacharyya);
}

const registration matrix_careful_duels([] {
  add_careful_duels<float>();
  add_careful_duels<double>();
});

}  // namespace
}  // namespace bench
