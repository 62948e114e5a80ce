#include "simsimd_peer.hpp"

#define SIMSIMD_NATIVE_F16 0
#define SIMSIMD_NATIVE_BF16 0
#include <simsimd/simsimd.h>

#include "loop_shapes.hpp"

namespace bench {
namespace {

template <auto Kernel>
void with_kernel(const loop_task<float>& task) {
  each_pair(task, [d = task.d](const float* a, const float* b) {
    simsimd_distance_t distance = 0;
    Kernel(a, b, d, &distance);
    return static_cast<float>(distance);
  });
}

}  // namespace

void simsimd_loop(std::string_view metric, const loop_task<float>& task) {
  (metric == "cosine" ? with_kernel<simsimd_cos_f32> : with_kernel<simsimd_l2_f32>)(task);
}

}  // namespace bench
