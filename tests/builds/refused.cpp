// Calls that must not compile, one for each macro. CMakeLists.txt has the message for each.

#include <cstdint>
#include <farness/farness.hpp>
#include <set>
#include <string>
#include <vector>

namespace fn = farness;  // NOLINT(misc-unused-alias-decls)

int main() {
  [[maybe_unused]] const Eigen::MatrixXd matrix = Eigen::MatrixXd::Ones(3, 3);
  [[maybe_unused]] const std::vector<std::vector<double>> numbers{{1, 2}, {3, 4}};
  double distance = 0;
#ifdef BARE_MATRIX
  distance = fn::pairwise(matrix, fn::euclidean{})(0, 1);
#elif defined(BARE_MATRIX_TO_FIT)
  distance = fn::mahalanobis::fit(matrix).mean()(0);
#elif defined(VIEW_OF_TEMPORARY)
  distance = fn::rows(Eigen::MatrixXd(matrix))[0][0];
#elif defined(VIEW_OF_TEMPORARY_REF)
  distance = fn::rows(Eigen::Ref<const Eigen::MatrixXd>(matrix * 2))[0][0];
#elif defined(VIEW_OF_EXPRESSION)
  distance = fn::cols(matrix * 2)[0][0];
#elif defined(BARE_MATRIX_TO_INDEX)
  distance = fn::search_index(matrix, fn::euclidean{}).empty();
#elif defined(WRONG_QUERY)
  distance = fn::search_index(numbers, fn::euclidean{}).nearest(fn::lat_lon{}, 1)[0].distance;
#elif defined(DBSCAN_KL)
  distance = fn::dbscan(numbers, fn::kl_divergence{}, {.eps = 1}).labels[0];
#elif defined(ITEMS_TO_YULE)
  distance = fn::yule{}(std::set{1}, std::set{2});
#elif defined(CONDENSED_KL)
  distance = fn::condensed(numbers, fn::kl_divergence{})(0, 1);
#elif defined(NUMBERS_AS_PLACES)
  distance = fn::pairwise(numbers, fn::haversine{})(0, 1);
#elif defined(PLACES_AS_NUMBERS)
  distance = fn::cosine{}.similarity(fn::lat_lon{}, fn::lat_lon{});
#elif defined(SET_BY_POSITION)
  distance = fn::euclidean{}(std::set{1, 2}, std::set{3, 4});
#elif defined(STRING_AS_SET)
  distance = fn::jaccard{}(std::string("walk"), "work");
#elif defined(SET_AGAINST_FLAGS)
  distance = fn::dice{}(std::set{1}, numbers[0]);
#elif defined(UNSIGNED_TO_HAMMING)
  distance = fn::hamming{}(std::vector<std::uint8_t>{1}, std::vector<std::uint8_t>{2});
#elif defined(LAMBDA_FOR_OTHER_POINTS)
  distance = fn::paired(numbers, numbers, [](int a, int b) { return a - b; })(0);
#elif defined(INTEGER_OUTPUT)
  Eigen::MatrixXi out(2, 2);
  fn::pairwise_into(out, numbers, fn::euclidean{});
#endif
  return static_cast<int>(distance);
}
