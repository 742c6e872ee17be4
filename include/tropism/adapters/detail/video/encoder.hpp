#pragma once
// Pixels to a GIF or an MP4. FFmpeg sees only a temporary folder; the result is copied from there,
// so the user's file name means nothing to it, and a failure leaves the old file whole.

#include <bit>
#include <optional>
#include <tropism/adapters/detail/video/process.hpp>
#include <tropism/adapters/video_settings.hpp>
#include <tropism/io/detail/files/output_file.hpp>

namespace tropism::detail::video {

enum class Format { gif, mp4, png };

/// By its extension, in either case.
inline Format format_of(const std::string& path) {
  std::string extension = path.substr(path.size() < 4 ? 0 : path.size() - 4);
  for (char& c : extension) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c;
  if (extension == ".gif") return Format::gif;
  if (extension == ".mp4") return Format::mp4;
  if (extension == ".png") return Format::png;
  fail({"cannot write ", path, ": a video's name must end in .gif, .mp4 or .png"});
}

class Encoder {
 public:
  Encoder(const std::string& path, int width, int height, const VideoSettings& settings)
      : is_gif_(format_of(path) == Format::gif),
        program_(settings.ffmpeg),
        failure_(join({"cannot write ", path, ": "})),
        place_(failure_) {
    const Words input = {"-f",
                         "rawvideo",
                         "-pixel_format",
                         std::endian::native == std::endian::little ? "bgr0" : "0rgb",
                         "-video_size",
                         join({width, "x", height}),
                         "-framerate",
                         join({settings.frame_rate}),
                         "-i",
                         "pipe:0"};
    start(input, is_gif_ ? to_frames_and_palette() : to_mp4());
  }

  /// A frame: opaque, as Cairo lays it out.
  void add(std::string_view pixels) { process_->send(pixels); }

  void finish() {
    process_->finish();
    if (!is_gif_) return;
    start({"-f", "mov", "-i", url("frames"), "-f", "nut", "-i", url("palette")}, to_gif());
    process_->finish();
  }

  /// After finish().
  void copy_to(OutputFile& file) const {
    std::ifstream result(place_.file("result"), std::ios::binary);
    if (result.peek() == std::ifstream::traits_type::eof())
      fail({failure_, "'", program_, "' wrote no video"});
    std::vector<char> buffer(1 << 16);
    while (result) {
      result.read(buffer.data(), static_cast<std::streamsize>(buffer.size()));
      file.write(std::string_view(buffer.data(), static_cast<std::size_t>(result.gcount())));
    }
    if (result.bad()) fail({failure_, "FFmpeg's result cannot be read"});
  }

 private:
  using Words = std::vector<std::string>;

  std::string url(const char* name) const { return "file:" + place_.file(name); }

  /// Without -xerror, FFmpeg may call it a success when the disk is full.
  void start(const Words& inputs, const Words& outputs) {
    Words words = {program_, "-nostdin", "-loglevel", "error", "-xerror"};
    for (const Words* part : {&inputs, &outputs})
      words.insert(words.end(), part->begin(), part->end());
    process_.emplace(std::move(words), place_.file("log"), failure_);
  }

  // clang-format off
  /// Converted and tagged as BT.709, which is what players assume, with sRGB's curve.
  Words to_mp4() const {
    return {"-vf", "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd,format=yuv420p",
            "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc", "iec61966-2-1",
            "-color_range", "tv", "-c:v", "libx264", "-preset", "fast", "-crf", "18",
            "-movflags", "+faststart", "-f", "mp4", url("result")};
  }

  /// One palette suits all the frames, so they wait for it: on disk, without loss.
  Words to_frames_and_palette() const {
    return {"-c:v", "qtrle", "-pix_fmt", "rgb24", "-g", "100000", "-f", "mov", url("frames"),
            "-vf", "palettegen", "-c:v", "rawvideo", "-f", "nut", url("palette")};
  }

  /// Dither would speckle flat colours, and make the file several times the size.
  Words to_gif() const {
    return {"-lavfi", "paletteuse=dither=none:diff_mode=rectangle", "-loop", "0",
            "-f", "gif", url("result")};
  }
  // clang-format on

  bool is_gif_;
  std::string program_, failure_;
  Workplace place_;
  std::optional<Process> process_;
};

}  // namespace tropism::detail::video
