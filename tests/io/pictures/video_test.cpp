// Needs: ffmpeg

#if defined(HAS_CAIRO)
#include <tropism/adapters/video.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>
#include <tropism/geometry/region.hpp>

#include "pixels.hpp"

namespace video_test {

namespace fs = std::filesystem;
using tp::detail::join;
using Span = std::vector<int>;

/// A red root, and a staircase that climbs away from it.
tp::Drawing plant(int age) {
  tp::Drawing drawing;
  drawing.draw(tp::Box2{{-4, -4}, {0, 0}}, tp::Colour::hex(0xd02010));
  for (int i = 0; i < age; ++i)
    drawing.draw(tp::Box2{{2 * i, i}, {2 * i + 2, i + 1}}, tp::Colour::hex(0x20a040));
  return drawing;
}

tp::Film growth(int frames, const tp::FilmSettings& settings = {}) {
  tp::Film film(settings);
  for (int age = 0; age < frames; ++age) film.record(plant(age));
  return film;
}

struct Studio : ScratchFolder {
  Pixels frame(int number) const {
    const std::string digits = std::to_string(100'000 + number).substr(1);
    return Pixels::of_png(*this / ("a-" + digits + ".png"));
  }

  Pixels picture(const tp::Scene& scene, const tp::PictureSettings& settings) const {
    tp::write_png(*this / "still.png", scene, settings);
    return Pixels::of_png(*this / "still.png");
  }

  std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(path()), {}); }

  std::string run(const std::string& command) const {
    REQUIRE(std::system(join({"cd '", path().string(), "' && ", command, " > said"}).c_str()) == 0);
    return read_file(*this / "said");
  }

  /// The codec, width, height, pixel format, frame count and duration.
  std::string probe(const std::string& name) const {
    std::string said =
        run("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
            "stream=codec_name,width,height,pix_fmt,nb_read_frames:format=duration " +
            name);
    std::replace(said.begin(), said.end(), '\n', ',');
    return said;
  }

  /// Settings that start this script instead of FFmpeg.
  tp::VideoSettings through(const std::string& script) const {
    std::ofstream(*this / "mock") << "#!/bin/sh\n" << script << "\n";
    fs::permissions(*this / "mock", fs::perms::owner_all);
    return {.width = 400, .height = 400, .ffmpeg = (*this / "mock").string()};
  }
};

bool lacks_ffmpeg() {
  static const bool lacks = std::system("command -v ffmpeg ffprobe > /dev/null") != 0;
  if (lacks) WARN("skipped, as this needs FFmpeg");
  return lacks;
}

TEST_CASE("a fixed point stays on its pixel while the scene grows") {
  const Studio studio;
  CHECK(tp::write_video(studio / "a.png", growth(9), {.width = 100, .height = 100}).empty());
  CHECK(studio.file_count() == 9);
  for (int frame = 0; frame < 9; ++frame)  // 20 by 12 units, at 4.6 pixels each
    CHECK(studio.frame(frame).span_of(0xd02010) == Span{4, 60, 22, 77});
  CHECK(studio.frame(8).difference(studio.picture(plant(8), {.width = 100, .height = 100})) == 0);
  CHECK(studio.frame(8).difference(studio.frame(7)) > 100);
}

TEST_CASE("haze and line width hold still through a film") {
  const Studio studio;
  tp::Drawing drawing;
  drawing.draw(tp::Segment{tp::Vec3(0, 0, 0), tp::Vec3(2, 1, 2)}, {tp::Colour(0, 0, 0), 8});
  tp::Film film;
  film.record(drawing);
  for (int i = 0; i < 500; ++i) drawing.draw(tp::Segment{tp::Vec3(0, -9, 9), tp::Vec3(5, -9, 14)});
  film.record(drawing);
  tp::write_video(studio / "a.png", film, {.width = 200, .height = 200});
  Pixels first = studio.frame(0), second = studio.frame(1);
  CHECK(first.difference(second) > 100);
  for (Pixels* half : {&first, &second}) std::fill_n(half->values.begin(), 200 * 140, 0xfbf8f1);
  CHECK(first.difference(second) == 0);
  CHECK(*std::min_element(first.values.begin() + 200 * 140, first.values.end()) < 0xffe00000);
}

/// Every form, changing as it goes. Its outline gains corners, and lies under the rest.
struct Medley : tp::IAgent<Medley> {
  tp::Vec2 position;
  int age = 0;

  void update(auto& step) {
    step.draw(tp::Segment{position, tp::Vec2(position + tp::Vec2(1, 3))}, {tp::Colour(0, 0, 1), 9});
    position[0] += 1;
    if (++age == 3 && position[1] > 9) step.remove();
  }

  void show(auto& canvas) const {
    std::vector<tp::Vec2> corners{position, position + tp::Vec2(9, 0)};
    for (int i = 0; i <= age; ++i) corners.emplace_back(position + tp::Vec2(9 - i, 5 + i % 2));
    canvas.draw(tp::Polygon<2>{corners}, tp::Colour(0.9, 0.7, position[1] / 20));
    canvas.draw(tp::Polyline<2>{corners}, {tp::Colour(0, 0, 0), 5});
    canvas.draw(tp::Sphere{position, 2}, tp::Style(tp::Colour(1, 0, 0), 5).outlined());
    canvas.draw(tp::Tube<2>{position, corners[2], 0.5, 1.5}, tp::Colour(0, 1, 0, 0.5));
    canvas.draw(tp::Arrow{corners[1], tp::Vec2(3, 1)});
    canvas.draw(tp::Region({{{20, 1}, {29, 1}, {29, 9}}, {{25, 2}, {28, 2}, {28, 5}}}));
    const auto colour_at = [&](int x, int y) {
      return x < 20 ? tp::Colour(1, 1, 1) : tp::Colour::hsv(0.013 * x * (y + age), 1, 1);
    };
    canvas.draw(tp::Image{{{0, 20}, {32, 32}}, 32, 6, colour_at});
  }
};

TEST_CASE("a film's frames, and a recorder's, are the pictures of its scenes") {
  const Studio filmed, recorded;
  const tp::VideoSettings settings{.picture = {.size = 128, .view = tp::Box2{{0, 0}, {32, 32}}}};
  tp::World<Medley> world;
  for (const double y : {10, 3, 6}) world.add(Medley{{}, {y, y}});
  tp::Film film;
  tp::VideoRecorder recorder(recorded / "a.png", settings);
  std::vector<Pixels> pictures;
  world.run(5, [&](auto&) {
    film.record(world);
    recorder.record(world);
    pictures.push_back(filmed.picture(world, settings.picture));
  });
  recorder.finish();
  tp::write_video(filmed / "a.png", film, settings);
  for (int frame = 0; frame < 5; ++frame) {
    CHECK(filmed.frame(frame).difference(pictures[frame]) <= 2);
    CHECK(recorded.frame(frame).difference(pictures[frame]) == 0);
  }
  CHECK_THROWS_WITH(recorder.record(world), mentions("has finished"));
  CHECK_THROWS_WITH(tp::VideoRecorder(recorded / "b.png").record(world), mentions("picture.view"));
  CHECK_THROWS_WITH(tp::VideoRecorder(recorded / "b.png").finish(), mentions("no frame"));
}

TEST_CASE("a recorder shows a bounded space if it has no view") {
  struct Pen {
    void for_each_figure(tp::Scene::Visitor visit) const { plant(0).for_each_figure(visit); }
    static tp::Space space() { return {tp::walled(-5, 20), tp::walled(-5, 5)}; }
  };
  const Studio studio;
  tp::VideoRecorder recorder(studio / "a.png", {.width = 108});
  recorder.record(Pen());
  recorder.finish();
  CHECK(studio.frame(0).height == 48);
  CHECK(studio.frame(0).span_of(0xd02010) == Span{8, 24, 24, 40});
}

TEST_CASE("a film can be given a length, is held, and says if it was thinned") {
  const Studio whole, brief;
  tp::write_video(whole / "a.png", growth(9), {.width = 32});
  tp::write_video(brief / "a.png", growth(9),
                  {.width = 32, .frame_rate = 2, .seconds = 1.5, .hold = 1});
  CHECK(brief.file_count() == 5);
  for (int frame = 0; frame < 5; ++frame)
    CHECK(brief.frame(frame).difference(whole.frame(std::min(4 * frame, 8))) == 0);
  CHECK_THAT(tp::write_video(brief / "b.png", growth(9, {.max_frames = 6}), {.width = 32}),
             mentions("kept 5 of 9"));
}

TEST_CASE("a turntable goes once round, and nothing leaves the frame") {
  const Studio studio;
  tp::Drawing drawing;
  drawing.draw(tp::Sphere{tp::Vec3(100, 50, 0), 1}, tp::Colour(0, 0, 0));
  drawing.draw(tp::Sphere{tp::Vec3(110, 50, 0), 1}, tp::Colour(0, 0, 1));
  const tp::PictureSettings level{.background = {1, 1, 1}, .azimuth = 0, .elevation = 0};
  tp::write_video(studio / "a.png", drawing,
                  {.width = 100, .frame_rate = 4, .seconds = 1, .picture = level});
  REQUIRE(studio.file_count() == 4);
  const auto seen_at = [&](int frame, int x) {
    const std::uint32_t rgb = studio.frame(frame).at(x, 12);
    return rgb == 0xffffffff ? '-' : (rgb & 255) > (rgb >> 16 & 255) + 60 ? 'b' : 'k';
  };
  std::string seen;
  for (int frame = 0; frame < 4; ++frame)
    for (const int x : {2, 12, 50, 88, 97}) seen += seen_at(frame, x);
  CHECK(seen ==
        "-k-b-"
        "--b--"
        "-b-k-"
        "--k--");
}

TEST_CASE("ffprobe agrees on an MP4, whose colours are right") {
  if (lacks_ffmpeg()) return;
  const Studio studio;
  tp::write_video(studio / "a.mp4", growth(9), {.width = 99, .height = 99, .hold = 0.2});
  CHECK(studio.probe("a.mp4") == "h264,100,100,yuv420p,14,0.560000,");
  const std::string bytes = read_file(studio / "a.mp4");
  CHECK(bytes.find("moov") < bytes.find("mdat"));
  studio.run(
      "ffmpeg -v error -i a.mp4 -sws_flags accurate_rnd+full_chroma_int -frames 1 a-00000.png");
  CHECK(Pixels::difference(studio.frame(0).at(12, 68), 0xd02010) <= 3);
  CHECK(Pixels::difference(studio.frame(0).at(99, 99), 0xfbf8f1) <= 3);
}

TEST_CASE("ffprobe agrees on a GIF, which loops, and whose name is only a name") {
  if (lacks_ffmpeg()) return;
  const Studio studio, exact;
  const tp::VideoSettings settings{.width = 99, .height = 77, .frame_rate = 10, .hold = 0.3};
  const std::string odd = "-y http:%03d '\"$(x); é.GIF";
  const fs::path before = fs::current_path();
  fs::current_path(studio.path());
  CHECK_NOTHROW(tp::write_video(odd, growth(9), settings));
  fs::current_path(before);
  CHECK(studio.file_count() == 1);
  fs::rename(studio / odd, studio / "a.gif");
  CHECK(studio.probe("a.gif") == "gif,99,77,bgra,12,1.200000,");
  CHECK_THAT(read_file(studio / "a.gif"), mentions(std::string("NETSCAPE2.0\3\1\0\0", 15)));
  studio.run("ffmpeg -v error -i a.gif -start_number 0 a-%05d.png");
  tp::write_video(exact / "a.png", growth(9), settings);
  for (const int frame : {0, 4, 11}) CHECK(studio.frame(frame).difference(exact.frame(frame)) == 0);
}

TEST_CASE("one frame of nothing is a video") {
  if (lacks_ffmpeg()) return;
  const Studio studio;
  tp::Film film;
  CHECK_THROWS_WITH(tp::write_video(studio / "a.gif", film), mentions("the film is empty"));
  film.record(tp::Drawing());
  tp::write_video(studio / "a.gif", film, {.width = 17});
  CHECK(studio.probe("a.gif").starts_with("gif,17,17,bgra,1,"));
  tp::write_video(studio / "a.mp4", tp::Drawing(), {.width = 17});
  CHECK(studio.probe("a.mp4") == "h264,18,18,yuv420p,1,0.040000,");
}

TEST_CASE("when FFmpeg fails, the error says why and the old file stays") {
  const Studio studio;
  std::ofstream(studio / "a.mp4") << "old";
  const auto write = [&](const tp::VideoSettings& settings) {
    tp::write_video(studio / "a.mp4", growth(9), settings);
  };
  const tp::VideoSettings absent{.ffmpeg = (studio / "absent").string()};
  CHECK_THROWS_WITH(write(absent), mentions("need the program FFmpeg"));
  CHECK_THROWS_WITH(tp::check_video(studio / "a.mp4", absent), mentions("need the program FFmpeg"));
  CHECK_NOTHROW(tp::check_video(studio / "a.png", absent));
  const tp::VideoSettings unable = studio.through("echo Unknown encoder >&2; exit 3");
  CHECK_THROWS_WITH(write(unable), mentions("a.mp4: FFmpeg failed with status 3: Unknown encoder"));
  CHECK_THROWS_WITH(tp::check_video(studio / "a.mp4", unable), mentions("Unknown encoder"));
  CHECK_THROWS_WITH(write(studio.through("kill -9 $$")), mentions("ended by a signal"));
  CHECK_THROWS_WITH(write(studio.through("exit 0")), mentions("stopped before the last frame"));
  CHECK_THROWS_WITH(write(studio.through("cat > /dev/null")), mentions("wrote no video"));
  {
    tp::VideoSettings settings = studio.through("exec cat > /dev/null");
    settings.picture.view = tp::Box2{{0, 0}, {1, 1}};
    tp::VideoRecorder abandoned(studio / "a.mp4", settings);
    abandoned.record(plant(1));
  }
  if (!lacks_ffmpeg()) {
    CHECK_NOTHROW(tp::check_video(studio / "a.mp4"));
    CHECK_THROWS_WITH(write(studio.through(R"(trap '' XFSZ; ulimit -f 1; exec ffmpeg "$@")")),
                      mentions("File too large"));  // as when the disk fills
  }
  CHECK(read_file(studio / "a.mp4") == "old");
  CHECK(studio.file_count() == 2);
}

TEST_CASE("a video's bad name or setting is named") {
  CHECK_THROWS_WITH(tp::check_video("a.avi"), mentions(".gif, .mp4 or .png"));
  CHECK_THROWS_WITH(tp::check_video("a.gif", {.frame_rate = 60}), mentions("frame_rate of a GIF"));
  CHECK_THROWS_WITH(tp::check_video("a.mp4", {.width = 9000}), mentions("width"));
  CHECK_THROWS_WITH(tp::check_video("a.mp4", {.hold = -1}), mentions("hold"));
  CHECK_THROWS_WITH(tp::check_video("a.mp4", {.picture = {.size = 9000}}), mentions("size"));
  CHECK_THROWS_WITH(tp::VideoRecorder("a.mp4", {.turns = 1}), mentions("turns"));
}

}  // namespace video_test

#endif
