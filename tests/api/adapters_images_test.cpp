// Needs: libstb-dev

#include "use.hpp"

#if defined(HAS_IMAGES)
#include <tropism/adapters/read_image.hpp>

namespace api {

inline void images(const tp::Box2& area) {
  using Channel = tp::ImageSettings::Channel;
  using Fit = tp::ImageSettings::Fit;
  use(Channel::red, Channel::green, Channel::blue, Channel::alpha, Fit::cover, Fit::contain);
  const tp::ImageSettings settings{
      .channel = Channel::grey, .fit = Fit::stretch, .paper = 1, .note = [](const std::string&) {}};
  are<tp::Field<2>>(tp::read_image("a.png", area),
                    tp::read_image("a.png", {{0, 0}, {1, 1}}, settings),
                    tp::read_image("a.jpg", 100), tp::read_image("a.jpg", 100, settings));
}

}  // namespace api

#endif
