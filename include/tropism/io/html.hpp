#pragma once
// A player in one HTML file, which needs no server and no network.

#include <tropism/io/detail/player/page.hpp>
#include <tropism/io/film.hpp>

namespace tropism {

namespace detail::player {

inline void put_tracks(Encoder& encoder, const Film& film, const Thinning& thinning) {
  for (const Track& track : FilmDoor::tracks(film)) {
    if (thinning.stride == 1) {
      encoder.put(track);
    } else {
      encoder.put(thinning.of(track, FilmDoor::reel(film).layouts[track.layout].columns));
    }
  }
}

inline double page_size(const Film& film, const PictureSettings& picture, std::size_t stride) {
  const Thinning thinning{film.frame_count(), stride};
  Encoder encoder(FilmDoor::reel(film), thinning.before(film.frame_count()), nullptr);
  put_tracks(encoder, film, thinning);
  return static_cast<double>(encoder.finish() +
                             describe(FilmDoor::reel(film), thinning, picture).size() +
                             5 * picture.title.size() + fixed_page_size);
}

struct Fit {
  std::size_t stride;
  bool is_over;
};

/// If the first and last frames alone exceed the budget, the page may be a tenth larger than they.
inline Fit fit_budget(const Film& film, const PictureSettings& picture) {
  const double budget = 1e6 * film.settings().megabytes;
  double size = page_size(film, picture, 1);
  if (size <= budget) return {1, false};
  const std::size_t widest = film.frame_count();
  const double least = page_size(film, picture, widest);
  const double allowed = least < budget ? budget : 1.1 * least;
  std::size_t stride = 1;
  while (size > allowed) {
    const double wanted = static_cast<double>(stride) * (size - least) / (allowed - least);
    stride = static_cast<std::size_t>(std::fmin(wanted + 1, static_cast<double>(widest)));
    size = page_size(film, picture, stride);
  }
  return {stride, size > budget};
}

}  // namespace detail::player

/// Plays a film. Returns the notice that the page shows if frames were left out or the budget was
/// passed, and otherwise nothing.
inline std::string write_html(const FilePath& path, const Film& film,
                              const PictureSettings& picture = {}) {
  namespace player = detail::player;
  picture.validate();
  if (film.frame_count() == 0)
    detail::fail({"cannot write ", path.string(), ": the film is empty"});
  const player::Fit fit = player::fit_budget(film, picture);
  const player::Thinning thinning{film.frame_count(), fit.stride};
  const std::size_t kept = thinning.before(film.frame_count());
  std::string notice;
  if (kept < film.offered_count())
    notice = detail::join({"Thinned to ", kept, " of ", film.offered_count(),
                           " frames, for a budget of ", film.settings().megabytes, " MB and ",
                           film.settings().max_frames, " frames."});
  if (fit.is_over)
    notice += detail::join({notice.empty() ? "" : " ", "The first and last frames alone exceed ",
                            film.settings().megabytes, " MB."});
  player::write_page(
      path, detail::FilmDoor::reel(film), thinning, picture, notice,
      [&](player::Encoder& encoder) { player::put_tracks(encoder, film, thinning); });
  return notice;
}

/// Plays a scene that was not filmed: each shape appears, as it is now, in the step that made it.
/// That is the whole story of most growths, and it needs no memory.
inline void write_html(const FilePath& path, const Scene& scene,
                       const PictureSettings& picture = {}) {
  namespace player = detail::player;
  picture.validate();
  const auto first_seen = [&](const FigureOrigin& origin) {
    return (std::min)(origin.step + 1, scene.now());
  };
  player::Reel reel;
  reel.space = scene.space();
  std::uint64_t first = scene.now();
  std::uint64_t last = 0;
  scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
    detail::enclose(reel.bounds, figure);
    first = (std::min)(first, first_seen(origin));
    last = (std::max)(last, first_seen(origin));
  });
  if (last <= first) first = scene.now();
  const std::uint64_t stride = (scene.now() - first) / 1000 + 1;
  for (std::uint64_t step = first; step < scene.now(); step += stride) reel.steps.push_back(step);
  reel.steps.push_back(scene.now());
  reel.curves.push_back({"shapes", std::vector<double>(reel.steps.size())});

  const auto put_tracks = [&](player::Encoder& encoder) {
    std::vector<double>& counts = reel.curves[0].values;
    player::FigureReader reader;
    player::Track track;
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      const std::uint64_t frame =
          ((std::max)(first_seen(origin), first) - first + stride - 1) / stride;
      reader.advance(origin);
      track = reader.read(reel, scene, figure, origin);
      track.words[0] = static_cast<std::uint32_t>(frame);
      track.end = static_cast<std::uint32_t>(counts.size());
      ++counts[frame];
      encoder.put(track);
    });
    for (std::size_t frame = 1; frame < counts.size(); ++frame) counts[frame] += counts[frame - 1];
    if (counts.back() <= 1) reel.curves.clear();
  };
  player::write_page(
      path, reel, {reel.steps.size(), 1}, picture,
      reel.steps.size() > 1 ? "Shapes appear in order of birth, as they end up." : "", put_tracks);
}

}  // namespace tropism
