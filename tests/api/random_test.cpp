#include "use.hpp"

namespace api {

inline void random_numbers(std::vector<int>& items) {
  tp::Random random(7, tp::Rng::java);
  use(tp::Random(), tp::Random(7), tp::Rng::counter);
  are<std::uint64_t>(random.bits(), random.below(items.size()));
  are<double>(random.uniform(), random.uniform(1, 2), random.normal(), random.normal(0, 2));
  are<bool>(random.chance(0.5));
  are<tp::Vec2>(random.point_in(tp::Box2{{0, 0}, {1, 1}}), random.direction(),
                tp::parting_direction<2>(1, 2));
  are<tp::Vec3f>(random.direction<3, float>());
  are<tp::Colour>(random.colour());
  random.shuffle(items);
}

inline void floats_and_directions(tp::Random& random) {
  are<float>(random.uniform_float(), random.uniform_float(1, 2));
  are<tp::Vec3f>(random.direction_like(tp::Vec3f::Zero()));
}

}  // namespace api
