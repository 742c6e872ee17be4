#include "../model_checks.hpp"
#include "main.hpp"

int main() {
  return run_checks({{"the built-ins in 2D", [] { gpu_checks::built_ins_2d<Cuda>(200); }},
                     {"the built-ins in 3D", [] { gpu_checks::built_ins_3d<Cuda>(200); }}});
}
