#pragma once

#include <string>
#include <tropism/io/picture.hpp>

namespace tropism {

struct VideoSettings {
  int width = 0, height = 0;  ///< in pixels; 0 leaves the side to `picture`
  double frame_rate = 25;     ///< in a second
  /// The length before the hold. At 0 a film shows each of its frames once, and a turntable
  /// takes 6.
  double seconds = 0;
  double hold = 0;   ///< seconds more for the last frame
  double turns = 0;  ///< of the camera round a 3D scene, over the length; a turntable makes 1 at 0
  PictureSettings picture = {};
  std::string ffmpeg = "ffmpeg";  ///< the program: a path, or a name to look for in PATH

  void validate() const {
    if (width != 0) require_between("width", width, 16, 8192);
    if (height != 0) require_between("height", height, 16, 8192);
    require_between("frame_rate", frame_rate, 0.1, 240);
    require_between("seconds", seconds, 0, 86'400);
    require_between("hold", hold, 0, 3600);
    require_between("turns", turns, -1e6, 1e6);
    picture.validate();
  }
};

}  // namespace tropism
