// The matrix of each metric on vectors and places, beside the loop.

#include <Eigen/Cholesky>
#include <farness/farness.hpp>
#include <ranges>

#include "duel.hpp"
#include "inputs.hpp"
#include "loops.hpp"

namespace bench {
namespace {

namespace fn = farness;

template <class T, class Metric, class Loop>
contestants against(vector_input<T>& in, Metric metric, Loop loop) {
  return into(
      in.out, [&in, metric] { fn::pairwise_into(in.out, fn::rows(in.x), fn::rows(in.y), metric); },
      [&in, loop] { loop(task_of(in.x, in.y, in.out)); });
}

template <class T, class Metric, class Loop>
void against_loop(const std::string& name, Metric metric, Loop loop, std::optional<double> target) {
  for (const std::size_t d : dimensions) {
    add_duel(name_of<T>(name, d), {"loop", target}, [=](const auto& time) {
      vector_input<T> in(d);
      time(against(in, metric, loop));
    });
  }
}

/// The peer is our own Euclidean, on points that were whitened beforehand.
template <class T>
void mahalanobis_against_euclidean(std::size_t d) {
  add_duel(name_of<T>("mahalanobis", d), {"our euclidean", 1 / 1.5}, [=](const auto& time) {
    vector_input<T> in(d);
    const auto metric = fn::mahalanobis::fit(fn::rows(in.x));
    const auto centred = [&](const matrix<T>& points) -> Eigen::MatrixXd {
      return points.template cast<double>().transpose().colwise() - metric.mean();
    };
    const Eigen::LLT<Eigen::MatrixXd> covariance(centred(in.x) * centred(in.x).transpose() /
                                                 static_cast<double>(in.x.rows() - 1));
    const auto whitened = [&](const matrix<T>& points) -> matrix<T> {
      return covariance.matrixL().solve(centred(points)).transpose().template cast<T>();
    };
    const matrix<T> x = whitened(in.x);
    const matrix<T> y = whitened(in.y);
    time(into(
        in.out, [&] { fn::pairwise_into(in.out, fn::rows(in.x), fn::rows(in.y), metric); },
        [&] { fn::pairwise_into(in.out, fn::rows(x), fn::rows(y), fn::euclidean{}); }));
  });
}

template <class T>
void add_vector_duels() {
  const auto minkowski = [](const std::string& name, T p, double target) {
    against_loop<T>(
        name, fn::minkowski{p}, [p](const auto& task) { loops<T>::minkowski(task, p); }, target);
  };
  against_loop<T>("euclidean", fn::euclidean{}, loops<T>::euclidean, {});
  against_loop<T>("cosine", fn::cosine{}, loops<T>::cosine, {});
  against_loop<T>("manhattan", fn::manhattan{}, loops<T>::manhattan, 2);
  against_loop<T>("chebyshev", fn::chebyshev{}, loops<T>::chebyshev, 2);
  against_loop<T>("canberra", fn::canberra{}, loops<T>::canberra, 1.5);
  minkowski("minkowski_2.3", T{23} / 10, 2);
  minkowski("minkowski_3", 3, 20);
  minkowski("minkowski_7", 7, 20);
  against_loop<T>("kl_divergence", fn::kl_divergence{}, loops<T>::kl_divergence, 10);
  against_loop<T>("bhattacharyya", fn::bhattacharyya{}, loops<T>::bhattacharyya, 4);
  for (const std::size_t d : dimensions) {
    if (d <= 128) mahalanobis_against_euclidean<T>(d);
  }
}

void add_place_duel() {
  add_duel("haversine/double", {"loop", {}}, [](const auto& time) {
    vector_input<double> in(2);
    for (matrix<double>* places : {&in.x, &in.y}) {
      places->col(0) = (places->col(0).array() - 3.5) * 35;
      places->col(1) = (places->col(1).array() - 3.5) * 72;
    }
    const auto as_places = std::views::transform(fn::as_lat_lon);
    const auto ours = [&] {
      fn::pairwise_into(in.out, fn::rows(in.x) | as_places, fn::rows(in.y) | as_places,
                        fn::haversine{});
    };
    time(into(in.out, ours, [&] { haversine_loop(task_of(in.x, in.y, in.out)); }));
  });
}

const registration matrix_vectors_duels([] {
  add_vector_duels<float>();
  add_vector_duels<double>();
  add_place_duel();
});

}  // namespace
}  // namespace bench
