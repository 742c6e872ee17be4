// Needs: libcairo2-dev

#include "use.hpp"

#if defined(HAS_CAIRO)
#include <tropism/adapters/video.hpp>

namespace api {

inline void videos(const tp::Film& film, const tp::Scene& scene) {
  const tp::VideoSettings settings{.width = 1080,
                                   .height = 1080,
                                   .frame_rate = 25,
                                   .seconds = 0,
                                   .hold = 1,
                                   .turns = 0,
                                   .picture = {.taper = 0.25},
                                   .ffmpeg = "ffmpeg"};
  tp::check_video("a.gif");
  tp::check_video("a.gif", settings);
  are<std::string>(tp::write_video("a.gif", film),
                   tp::write_video("a.mp4", film, {.width = 1080, .height = 1080}));
  tp::write_video("a.png", scene);
  tp::write_video("a.png", scene, settings);
  tp::VideoRecorder recorder("a.mp4", settings);
  recorder.record(scene);
  recorder.finish();
}

}  // namespace api

#endif
