#include "use.hpp"

namespace api {

inline void draws(tp::Random& random, const std::vector<float>& weights) {
  are<double>(random.exponential(20), random.log_normal(), random.log_normal(1, 0.5));
  are<std::int64_t>(random.poisson(2), random.poisson(0.5), random.binomial(10, 0.5));
  are<std::size_t>(random.weighted(weights), random.weighted({1, 2.5}));
}

}  // namespace api
