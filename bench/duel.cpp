#include "duel.hpp"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <farness/isa.hpp>
#include <limits>
#include <print>
#include <vector>

namespace bench {
namespace {

constexpr int rounds = 9;

std::vector<void (*)()>& registered() {
  static std::vector<void (*)()> files;
  return files;
}

double seconds(const std::function<void()>& work, int repeats) {
  const auto start = std::chrono::steady_clock::now();
  for (int n = 0; n < repeats; ++n) {
    work();
    benchmark::ClobberMemory();
  }
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / repeats;
}

/// Short work is repeated, until reading the clock is no part of its time.
int repeats_for(const std::function<void()>& work) {
  constexpr double long_enough = 1e-4;
  return static_cast<int>(long_enough / std::max(seconds(work, 1), 1e-8)) + 1;
}

void time_both(benchmark::State& state, const contestants& sides) {
  const int our_repeats = repeats_for(sides.ours);
  const int peer_repeats = repeats_for(sides.peer);
  double ours = std::numeric_limits<double>::max();
  double peer = ours;
  for ([[maybe_unused]] auto round : state) {
    peer = std::min(peer, seconds(sides.peer, peer_repeats));
    const double taken = seconds(sides.ours, our_repeats);
    state.SetIterationTime(taken);
    ours = std::min(ours, taken);
  }
  state.counters["ours_ns"] = ours * 1e9 / static_cast<double>(sides.pairs);
  state.counters["peer_ns"] = peer * 1e9 / static_cast<double>(sides.pairs);
  state.counters["ratio"] = peer / ours;
}

class ratio_table : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& context) override {
    PrintBasicContext(&GetOutputStream(), context);
    std::println("\nns per pair (for trees, per point), best of {}; ratio = peer / farness",
                 rounds);
    std::println("{:66} {:>9}  {:14} {:>9} {:>7} {:>7}", "", "farness", "peer", "", "ratio",
                 "target");
    return true;
  }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      std::print("{:66} ", run.run_name.function_name);
      if (!run.counters.contains("ratio")) {
        std::println("THE ANSWERS DIFFER");
        all_agreed_ = false;
        continue;
      }
      const double ratio = run.counters.at("ratio");
      std::print("{:9.3f}  {:14} {:9.3f} {:7.2f}", run.counters.at("ours_ns").value,
                 run.report_label, run.counters.at("peer_ns").value, ratio);
      if (const auto target = run.counters.find("target"); target != run.counters.end()) {
        std::print(" {:7.2f}{}", target->second.value, ratio < target->second ? "  missed" : "");
      }
      std::println();
    }
  }

  [[nodiscard]] bool all_agreed() const { return all_agreed_; }

 private:
  bool all_agreed_ = true;
};

}  // namespace

double best_time(const std::function<void()>& work) {
  const int repeats = repeats_for(work);
  return std::min(seconds(work, repeats), seconds(work, repeats));
}

registration::registration(void (*add_duels)()) noexcept { registered().push_back(add_duels); }

void add_duel(const std::string& name, const terms& against, const staging& stage) {
  const auto run = [against, stage](benchmark::State& state) {
    state.SetLabel(against.peer);
    if (against.target) state.counters["target"] = *against.target;
    stage([&](const contestants& sides) {
      if (sides.agree()) {
        time_both(state, sides);
      } else {
        state.SkipWithError("the answers differ");
      }
    });
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->Iterations(rounds)->UseManualTime();
}

}  // namespace bench

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): it prints and aborts
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("instruction set", std::string(farness::active_isa()));
  for (const auto add_duels : bench::registered()) add_duels();
  bench::ratio_table table;
  benchmark::RunSpecifiedBenchmarks(&table);
  benchmark::Shutdown();
  return table.all_agreed() ? 0 : 1;
}
