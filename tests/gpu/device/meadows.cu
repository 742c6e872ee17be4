#include "../model_checks.hpp"
#include "main.hpp"

int main() {
  using gpu_checks::random_models;
  return run_checks({{"random models, 2D double", [] { random_models<Cuda, 2, double>(100); }},
                     {"random models, 2D float", [] { random_models<Cuda, 2, float>(100); }},
                     {"random models, 3D double", [] { random_models<Cuda, 3, double>(100); }},
                     {"random models, 3D float", [] { random_models<Cuda, 3, float>(100); }}});
}
