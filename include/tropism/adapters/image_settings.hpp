#pragma once

#include <functional>
#include <string>

namespace tropism {

struct ImageSettings {
  /// `grey` is 0.299 red + 0.587 green + 0.114 blue. `alpha` is 1 where the image is opaque.
  enum class Channel { grey, red, green, blue, alpha };
  /// For an area of other proportions. `cover` and `contain` keep the image's, and centre it: the
  /// first overhangs the area, and the second leaves paper at two sides.
  enum class Fit { stretch, cover, contain };

  Channel channel = Channel::grey;
  Fit fit = Fit::stretch;
  double paper = 1;  ///< what shows through transparency, in any channel but alpha
  /// Is told what was assumed or passed over. Without it, an animation is refused.
  std::function<void(const std::string&)> note = {};
};

}  // namespace tropism
