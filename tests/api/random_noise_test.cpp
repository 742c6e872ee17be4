#include <tropism/random/noise.hpp>

#include "use.hpp"

namespace api {

inline void noises(const tp::Vec2& flat, const tp::Vec3f& deep) {
  const tp::Noise noise{.seed = 1, .scale = 9, .octaves = 2, .roughness = 0.5};
  const tp::CurlNoise curl{.seed = 1, .scale = 9, .octaves = 2, .roughness = 0.5};
  are<double>(noise(flat), noise(deep));
  are<tp::Vec2>(noise.gradient(flat), curl(flat));
  are<tp::Vec3f>(noise.gradient(deep), curl(deep));
  are<bool>(tp::Noise::is_field, tp::CurlNoise::is_field);
  check(noise, curl);
}

}  // namespace api
