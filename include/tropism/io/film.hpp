#pragma once

#include <limits>
#include <tropism/io/detail/player/reel.hpp>
#include <unordered_map>

namespace tropism {

struct FilmSettings {
  double megabytes = 24;  ///< the budget for the page; frames are thinned to meet it
  std::size_t max_frames = 1000;

  void validate() const {
    require_between("megabytes", megabytes, 0.1, 200);
    require_between("max_frames", static_cast<double>(max_frames), 2, 1e6);
  }
};

namespace detail {
struct FilmDoor;
}

/// The frames of a run, for write_html(). Only what changes is stored. With too many frames, or
/// with changes that take eight times the budget in memory, every other frame is dropped, and from
/// then on half as many are taken.
class Film {
 public:
  explicit Film(const FilmSettings& settings = {}) : settings_(settings) { settings.validate(); }

  /// Call after each step. Returns whether the scene became a frame.
  bool record(const Scene& scene) {
    if (skipped_ + 1 >= stride_) {
      keep(scene);
    } else {
      ++skipped_;
      ++offered_;
    }
    return skipped_ == 0;
  }

  /// As record(), but never skipped: for the end of a run.
  void keep(const Scene& scene) {
    const auto frame = static_cast<std::uint32_t>(frame_count());
    reel_.steps.push_back(scene.now());
    reel_.space = scene.space();
    skipped_ = 0;
    ++offered_;
    std::vector<KindCount> drawn;
    std::size_t unavoidable = 0;  // the bytes that a single frame would take
    std::size_t next = 0;
    reader_.start_scene();
    scene.for_each([&](const Figure& figure, const FigureOrigin& origin) {
      reader_.advance(origin);
      const std::uint64_t identity =
          detail::mix(origin.key + origin.step * 2 + (origin.is_mark ? 1 : 0), reader_.place());
      const std::uint64_t fingerprint =
          detail::player::fingerprint_of(figure, origin, reader_.is_first());
      if (!is_unchanged(next, identity, fingerprint, frame))
        next = add(reader_.read(reel_, scene, figure, origin), identity, frame);
      Track& track = tracks_[next++];
      track.end = frame + 1;
      track.fingerprint = fingerprint;
      unavoidable += sizeof(Track) + 4 * reel_.layouts[track.layout].columns.size() +
                     (track.blobs.empty() ? 0 : track.blobs.back().size());
      drawn.resize(reel_.kinds.size());
      if (!origin.is_mark && reader_.is_first()) ++drawn[origin.kind].count;
    });
    reel_.census.add(scene, frame, drawn);

    const double changes = static_cast<double>(bytes_) - static_cast<double>(unavoidable);
    const bool is_full = frame + 2 > settings_.max_frames || changes > 8e6 * settings_.megabytes;
    if (is_full && frame % 2 == 0 && frame > 0) halve();
  }

  /// Gives a named series its value in the frame just recorded, unless that was skipped.
  void plot(std::string_view name, double value) {
    if (frame_count() == 0) detail::fail({"Film::plot(\"", name, "\") must follow record()"});
    if (skipped_ != 0) return;
    std::vector<double>& values = curve(name).values;
    values.resize(frame_count(), std::numeric_limits<double>::quiet_NaN());
    values.back() = value;
  }

  std::size_t frame_count() const { return reel_.steps.size(); }
  /// The number of calls to record() and keep().
  std::uint64_t offered_count() const { return offered_; }
  const FilmSettings& settings() const { return settings_; }

 private:
  friend struct detail::FilmDoor;

  using Track = detail::player::Track;
  using Curve = detail::player::Curve;
  static constexpr std::size_t none = ~std::size_t{0};

  /// Figures mostly come in the order of their tracks, so one that has not changed is found at
  /// `next`, or past a few tracks that have ended, and need not be read.
  bool is_unchanged(std::size_t& next, std::uint64_t identity, std::uint64_t fingerprint,
                    std::uint32_t frame) const {
    for (int tries = 0; tries < 8 && next < tracks_.size(); ++tries, ++next)
      if (tracks_[next].identity == identity && tracks_[next].end == frame)
        return fingerprint != 0 && tracks_[next].fingerprint == fingerprint;
    return false;
  }

  /// Returns the index of the row's track.
  std::size_t add(const Track& row, std::uint64_t identity, std::uint32_t frame) {
    std::size_t* index = &latest_.try_emplace(identity, none).first->second;
    while (*index != none && tracks_[*index].end > frame) {  // it drew twice in a step
      identity = detail::mix(identity, 1);
      index = &latest_.try_emplace(identity, none).first->second;
    }
    if (*index == none || tracks_[*index].end != frame || tracks_[*index].layout != row.layout ||
        tracks_[*index].key != row.key) {
      *index = tracks_.size();
      bytes_ += tracks_.emplace_back(Track{row.key, row.layout}).bytes();
    }
    bytes_ += tracks_[*index].append(row, 0, frame, reel_.layouts[row.layout].columns);
    tracks_[*index].identity = identity;
    return *index;
  }

  Curve& curve(std::string_view name) {
    for (Curve& known : reel_.curves)
      if (known.name == name) return known;
    return reel_.curves.emplace_back(Curve{std::string(name), {}});
  }

  void halve() {
    const detail::player::Thinning thinning{frame_count(), 2};
    reel_.steps = thinning.of(reel_.steps);
    for (Curve& line : reel_.curves) line.values = thinning.of(line.values);
    reel_.census.thin(thinning);
    std::vector<std::size_t> moved_to(tracks_.size(), none);
    std::size_t count = 0;
    bytes_ = 0;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      Track kept = thinning.of(tracks_[i], reel_.layouts[tracks_[i].layout].columns);
      if (kept.words.empty()) continue;
      bytes_ += kept.bytes();
      moved_to[i] = count;
      tracks_[count++] = std::move(kept);
    }
    tracks_.resize(count);
    for (auto entry = latest_.begin(); entry != latest_.end();) {
      entry->second = moved_to[entry->second];
      entry = entry->second == none ? latest_.erase(entry) : std::next(entry);
    }
    stride_ *= 2;
  }

  FilmSettings settings_;
  detail::player::Reel reel_;
  detail::player::FigureReader reader_;
  std::vector<Track> tracks_;
  std::unordered_map<std::uint64_t, std::size_t> latest_;  ///< each identity's last track
  std::size_t bytes_ = 0;
  std::uint64_t stride_ = 1, skipped_ = 0, offered_ = 0;
};

struct detail::FilmDoor {
  static const player::Reel& reel(const Film& film) { return film.reel_; }
  static const std::vector<player::Track>& tracks(const Film& film) { return film.tracks_; }
};

}  // namespace tropism
