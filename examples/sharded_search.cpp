// Exact search among more points than one machine holds: mpirun -n 4 sharded_search
// Each rank indexes its own share, and rank 0 merges their lists.

#include <mpi.h>

#include <algorithm>
#include <cstdio>
#include <farness/metrics/euclidean.hpp>
#include <farness/search.hpp>
#include <print>
#include <random>
#include <tuple>
#include <vector>

namespace fn = farness;

namespace {

constexpr std::size_t point_count = 50'003;
constexpr std::size_t query_count = 8;
constexpr std::size_t dimension = 32;
constexpr std::size_t top = 5;  // no more than any rank's share

/// Stands in for reading the rows [first, last) of a large file.
std::vector<float> load(std::size_t first, std::size_t last) {
  std::mt19937 random(1);
  random.discard(first * dimension);
  std::vector<float> numbers((last - first) * dimension);
  for (float& x : numbers) x = static_cast<float>(random() % 1000);
  return numbers;
}

}  // namespace

int main(int argc, char** argv) try {
  MPI_Init(&argc, &argv);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const auto shards = static_cast<std::size_t>(ranks);
  const std::size_t first = point_count * static_cast<std::size_t>(rank) / shards;
  const std::size_t last = point_count * static_cast<std::size_t>(rank + 1) / shards;
  const fn::search_index index(fn::rows(load(first, last).data(), last - first, dimension),
                               fn::euclidean{});

  std::vector<float> queries(query_count * dimension);
  if (rank == 0) queries = load(point_count, point_count + query_count);
  MPI_Bcast(queries.data(), static_cast<int>(queries.size()), MPI_FLOAT, 0, MPI_COMM_WORLD);

  for (auto list : index.nearest_each(fn::rows(queries.data(), query_count, dimension), top)) {
    for (auto& found : list) found.index += first;
    fn::neighbours<float> all(top * shards);
    constexpr int bytes = top * sizeof all[0];
    MPI_Gather(list.data(), bytes, MPI_BYTE, all.data(), bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
    if (rank != 0) continue;

    // This is farness's own order, so the result is the same on any number of ranks.
    std::ranges::sort(all, {}, [](auto n) { return std::tuple(n.distance, n.index); });
    for (std::size_t i = 0; i < top; ++i) {
      std::print("{} at {:.4f}  ", all[i].index, all[i].distance);
    }
    std::println();
  }
  MPI_Finalize();
} catch (const std::exception& error) {
  std::println(stderr, "{}", error.what());
  return MPI_Abort(MPI_COMM_WORLD, 1);  // or the other ranks would wait for ever
}
