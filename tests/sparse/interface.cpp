// The forms that sparse points take, the algorithms on them, and their errors.

#include <Eigen/SparseCore>
#include <cmath>
#include <cstdint>
#include <farness/farness.hpp>
#include <ranges>
#include <support/catch.hpp>
#include <support/searcher.hpp>
#include <vector>

#include "subjects.hpp"

namespace test::sparse {
namespace {

using by_rows = Eigen::SparseMatrix<double, Eigen::RowMajor>;
using table = fn::distance_matrix<double>;

/// Small whole numbers, so that every route gives the same Euclidean distances.
table counts(std::size_t count, unsigned seed) {
  const dense_points points = text_like(count, 50, 3, domain::amounts, seed);
  table dense(count, 50);
  for (std::size_t n = 0; n < count * 50; ++n) {
    dense.data()[n] = std::ceil(static_cast<double>(points[n / 50][n % 50]));
  }
  return dense;
}

/// It is left uncompressed, with room to spare in each row.
by_rows stored_sparsely(const table& dense) {
  by_rows matrix(dense.rows(), dense.cols());
  matrix.reserve(std::vector<int>(static_cast<std::size_t>(dense.rows()), 40));
  for (Eigen::Index i = 0; i < dense.rows(); ++i) {
    for (Eigen::Index k = 0; k < dense.cols(); ++k) {
      if (dense(i, k) != 0) matrix.insert(i, k) = dense(i, k);
    }
  }
  return matrix;
}

table straight_lines(const table& x, const table& y) {
  table lines(x.rows(), y.rows());
  for (Eigen::Index n = 0; n < lines.size(); ++n) {
    double sum = 0;
    for (Eigen::Index k = 0; k < x.cols(); ++k) {
      sum += std::pow(x(n / y.rows(), k) - y(n % y.rows(), k), 2);
    }
    lines.data()[n] = std::sqrt(sum);
  }
  return lines;
}

bool equal(const table& x, const table& y) { return x.size() == y.size() && x == y; }

/// A user's own fold.
struct cubes : fn::fold<cubes> {
  static constexpr bool ignores_shared_zeros = true;
  FARNESS_INLINE static auto term(const auto& a, const auto& b) {
    return abs(a - b) * square(a - b);
  }
};

constexpr fn::euclidean line{};

}  // namespace

TEST_CASE("every form of sparse matrix gives the same points") {
  const table dense = counts(40, 1);
  const table expected = straight_lines(dense, dense);
  by_rows matrix = stored_sparsely(dense);
  REQUIRE(!matrix.isCompressed());
  CHECK(equal(fn::pairwise(fn::rows(matrix), line), expected));
  CHECK(fn::pairwise(fn::rows(matrix.middleRows(5, 3)), line)(0, 2) == expected(5, 7));

  matrix.makeCompressed();
  const Eigen::Map<const by_rows> map(40, 50, matrix.nonZeros(), matrix.outerIndexPtr(),
                                      matrix.innerIndexPtr(), matrix.valuePtr());
  const Eigen::SparseMatrix<double> by_columns = matrix.transpose();
  for (const auto points :
       {fn::rows(matrix), fn::rows(map), fn::cols(by_columns), fn::cols(matrix.transpose()),
        fn::sparse_rows(matrix.outerIndexPtr(), matrix.innerIndexPtr(), matrix.valuePtr(), 40,
                        50)}) {
    CHECK(equal(fn::pairwise(points, line), expected));
  }
  CHECK(fn::pairwise(fn::rows(matrix.middleRows(5, 3)), line)(0, 2) == expected(5, 7));

  const by_rows none(0, 50);
  CHECK(fn::pairwise(fn::rows(none), line).size() == 0);
  CHECK(fn::search_index(fn::rows(none), line).nearest(fn::rows(matrix)[0], 3).empty());
  const by_rows no_columns(2, 0);
  CHECK(fn::pairwise(fn::rows(no_columns), line)(0, 1) == 0);

  const Eigen::SparseVector<double> vector = by_columns.col(3);
  CHECK(line(vector, matrix.row(9)) == expected(3, 9));
  CHECK(line(by_columns.col(9), vector.transpose()) == expected(3, 9));
  CHECK(line(vector * 2, vector) == std::sqrt(vector.squaredNorm()));
  CHECK(line(dense.row(9), vector) == expected(3, 9));
}

TEST_CASE("sparse points have any type of element and index") {
  const std::vector<std::int64_t> far_apart{7, std::int64_t{1} << 40};
  const std::vector<std::uint8_t> bytes{3, 200};
  const std::vector<double> reals{0, 196};
  const std::size_t vast = std::size_t{1} << 41;
  CHECK(line(fn::sparse_point{far_apart, bytes, vast}, fn::sparse_point{far_apart, reals, vast}) ==
        5);

  const std::vector<Eigen::half> halves{Eigen::half(3), Eigen::half(4)};
  const auto length =
      line(fn::sparse_point{far_apart, halves, vast}, fn::sparse_point<Eigen::half>{{}, {}, vast});
  STATIC_REQUIRE(std::is_same_v<decltype(length), const float>);
  CHECK(length == 5);

  const std::vector<int> offsets{0, 1, 2};
  const std::vector<std::int64_t> last(2, far_apart[1]);
  const std::vector<std::int64_t> ids{(std::int64_t{1} << 60) + 1, std::int64_t{1} << 60};
  CHECK(fn::pairwise(fn::sparse_rows(offsets, last, ids, vast), line)(0, 1) == 1);
}

TEST_CASE("every batch algorithm takes sparse points, on threads too") {
  const table dense = counts(70, 2);
  const table other = counts(70, 3);
  const by_rows matrix = stored_sparsely(dense);
  const by_rows other_matrix = stored_sparsely(other);
  const auto x = fn::rows(matrix);
  const auto y = fn::rows(other_matrix);
  const table across = straight_lines(dense, other);

  CHECK(equal(fn::pairwise(x, y, line, {.threads = 3}), across));
  CHECK(equal(fn::pairwise(x, fn::rows(other), line), across));
  CHECK(equal(fn::pairwise(fn::rows(dense), y, line), across));
  CHECK(fn::paired(x, y, line) == across.diagonal());

  table pieces = table::Zero(70, 70);
  fn::for_each_block(x, y, line, [&](std::size_t row, std::size_t column, const auto& block) {
    pieces.block(static_cast<Eigen::Index>(row), static_cast<Eigen::Index>(column), block.rows(),
                 block.cols()) = block;
  });
  CHECK(equal(pieces, across));

  const table among = straight_lines(dense, dense);
  fn::pairwise_into(pieces, x, line, {.threads = 2});
  CHECK(equal(pieces, among));
  std::vector<double> above;
  for (Eigen::Index n = 0; n < among.size(); ++n) {
    if (n / 70 < n % 70) above.push_back(among.data()[n]);
  }
  const auto half = fn::condensed(x, line);
  CHECK(std::vector(half.data(), half.data() + half.size()) == above);

  CHECK(fn::pairwise(x, y, cubes{})(4, 5) ==
        (dense.row(4) - other.row(5)).array().abs().cube().sum());
}

TEST_CASE("every search takes sparse points, and keeps its own copy") {
  const table dense = counts(1100, 4);
  by_rows matrix = stored_sparsely(dense);
  const table among = straight_lines(dense, dense);
  const found_lists all =
      ranked(1100, 1100, [&](std::size_t q, std::size_t i) { return among.data()[q * 1100 + i]; });
  const fn::search_index index(fn::rows(matrix), line);
  CHECK(index.strategy() == fn::search_strategy::inverted_index);
  const Eigen::SparseVector<double> query = matrix.row(7);

  const fn::search_index of_dense(fn::rows(dense), line);
  CHECK_FOUND(widened(of_dense.nearest_each(fn::rows(matrix), 4)), first_of(all, 4));
  const auto callable = [](const auto& a, const fn::sparse_point<double>& b) { return line(a, b); };
  const fn::search_index looped(fn::rows(matrix), callable);
  matrix *= 2;

  CHECK(looped.nearest(query, 5) == first_of(all, 5)[7]);
  CHECK(index.nearest(query, 5) == first_of(all, 5)[7]);
  CHECK(index.within(query, 7) == up_to(all, 7)[7]);
  CHECK(index.nearest(query, 5, [](std::size_t i) { return i != 7; }) ==
        first_of(without_self(all), 5)[7]);
  CHECK_FOUND(widened(index.nearest_each(fn::rows(dense), 3, {.threads = 2})), first_of(all, 3));
  CHECK_FOUND(widened(index.nearest_others(3, {.threads = 2})), first_of(without_self(all), 3));
  CHECK(sorted(pairs_within(index, 5)) == pairs_up_to(all, 5));

  const fn::clustering found = fn::dbscan(index, {.eps = 4.5, .min_samples = 3}, {.threads = 2});
  CHECK(found.cluster_count > 0);
  CHECK(found.labels == textbook_labels(all, 4.5, 3));
}

TEST_CASE("a set metric reads sparse counts as flags when told to") {
  const table dense = counts(60, 5);
  const by_rows matrix = stored_sparsely(dense);
  const auto flags = fn::rows(matrix) | std::views::transform(fn::as_flags);
  const auto dense_flags = fn::rows(dense) | std::views::transform(fn::as_flags);
  const fn::jaccard jaccard;
  const found_lists all = ranked_by(dense_flags, dense_flags, jaccard);

  CHECK(jaccard(flags[1], dense_flags[2]) == jaccard(dense_flags[1], dense_flags[2]));
  CHECK(jaccard.similarity(flags[1], flags[2]) ==
        jaccard.similarity(dense_flags[1], dense_flags[2]));
  for (const auto strategy : {fn::search_strategy::scan, fn::search_strategy::inverted_index}) {
    const fn::search_index index(flags, jaccard, strategy);
    CHECK_FOUND(widened(index.nearest_each(dense_flags, 4)), first_of(all, 4));
    CHECK(fn::dbscan(index, {.eps = 0.5, .min_samples = 2}).labels == textbook_labels(all, 0.5, 2));
  }
  CHECK_MENTIONS(ERROR_OF(jaccard(fn::rows(matrix)[0], flags[1])), "use as_flags");
}

TEST_CASE("sparse points that share no column are at exactly the same distance") {
  const csr<float> x(text_like(30, 300, 0.8, domain::amounts, 6));
  const std::vector<std::size_t> unused{300, 301, 302};
  const std::vector<float> values{0.1F, 0.7F, 0.3F};
  for (auto point : x.rows()) {
    point.dimension = 303;
    const float distance = fn::cosine{}(point, fn::sparse_point{unused, values, 303});
    if (!point.values.empty()) CHECK(distance == 1);
  }
}

TEST_CASE("bad sparse input is refused before anything is written") {
  std::vector<int> offsets{0, 2, 4};
  std::vector<int> indices{0, 3, 1, 2};
  std::vector<double> values{1, 2, 3, 4};
  const auto x = fn::sparse_rows(offsets, indices, values, 5);
  const auto refusal = [&] {
    table out = table::Constant(2, 2, -1);
    const std::string message = ERROR_OF(fn::pairwise_into(out, x, line));
    CHECK(out.maxCoeff() == -1);
    CHECK(ERROR_OF(fn::search_index(x, line)) == message);
    CHECK(ERROR_OF(fn::paired(x, x, line)) == message);
    return message;
  };
  indices[3] = 0;
  CHECK_MENTIONS(refusal(), "euclidean: point 1 has the index 0 after 1");
  indices[3] = 1;
  CHECK_MENTIONS(refusal(), "point 1 has the index 1 twice");
  indices[3] = 5;
  CHECK_MENTIONS(refusal(), "point 1 has the index 5, outside [0, 5)");
  indices[3] = -1;
  CHECK_MENTIONS(refusal(), "point 1 has the index -1, outside [0, 5)");
  CHECK_MENTIONS(ERROR_OF(line(x[0], x[1])), "the second point has the index -1");
  indices[3] = 2;
  for (const int offset : {1, 5, -1}) {
    offsets[2] = offset;
    CHECK_MENTIONS(refusal(), "sparse point 1 has the offsets 2 and " + std::to_string(offset));
  }
  offsets[2] = 4;

  const fn::search_index index(x, line);
  CHECK_MENTIONS(ERROR_OF(index.nearest(Eigen::SparseVector<double>(6), 1)),
                 "the query has length 6, but point 0 has length 5");
  CHECK_MENTIONS(ERROR_OF(fn::pairwise_into(Eigen::Map<table>(values.data(), 2, 2), x, line)),
                 "the output overlaps point 0");
  CHECK_MENTIONS(ERROR_OF(fn::sparse_rows(offsets, offsets, values, 5)), "3 indices, but 4 values");
  CHECK_MENTIONS(ERROR_OF(line(x[0], fn::sparse_point{offsets, values, 5})),
                 "has 3 indices, but 4 values");
  values[1] = -2;
  CHECK_MENTIONS(ERROR_OF(fn::hellinger{}(x[0], x[1])), "has -2 at coordinate 3");
}

}  // namespace test::sparse
