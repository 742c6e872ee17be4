// Needs: libcairo2-dev

#include "output.hpp"

#include <filesystem>
#include <optional>
#include <tropism/adapters/video_settings.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/glb.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/svg.hpp>

#include "results.hpp"

#if defined(HAS_CAIRO)
#include <tropism/adapters/cairo.hpp>
#include <tropism/adapters/video.hpp>
#endif

namespace tp = tropism;
namespace fs = std::filesystem;
using tp::detail::fail;

namespace {

#if defined(HAS_CAIRO)
constexpr std::string_view extensions =
    ".svg .png .pdf .html .gif .mp4 .dxf .obj .stl .3mf .glb .csv";
#else
constexpr std::string_view extensions = ".svg .html .dxf .obj .stl .3mf .glb .csv";
#endif

/// From a0 to a6, on its side, or from WIDTHxHEIGHT.
tp::PlotterSettings page_of(const std::string& given) {
  constexpr double sides[] = {1189, 841, 594, 420, 297, 210, 148, 105};
  const std::string text = lower_case(given);
  tp::PlotterSettings page;
  if (text.size() == 2 && text[0] == 'a' && text[1] >= '0' && text[1] <= '6') {
    page.width = sides[text[1] - '0'];
    page.height = sides[text[1] - '0' + 1];
  } else {
    const auto read = [](std::string_view digits, double& side) {
      side = tp::detail::read_real(digits).value_or(0);
      return side >= 1 && side <= 1e5;
    };
    const std::size_t cross = text.find('x');
    if (cross == std::string::npos || !read(text.substr(0, cross), page.width) ||
        !read(text.substr(cross + 1), page.height))
      fail({"--page needs a0 to a6, or millimetres as in 210x297, not '", given, "'"});
  }
  page.margin = std::fmin(page.margin, std::fmin(page.width, page.height) / 10);
  return page;
}

}  // namespace

struct Outputs::State {
  std::string name;
  tp::PictureSettings& picture;
  const Product& product;
  std::vector<std::string> paths = {};
  std::string known = std::string(extensions);
  bool is_silent = false;
  /// These replace the picture's own only if they are given.
  double size = picture.size, line_width = 0, taper = 0, azimuth = 30, elevation = 25;
  std::string page = {};
  std::size_t pens = tp::PlotterSettings().max_pens;
  double tube_radius = 0, strut = 0, scale = 1, kerf = 0;
  bool has_scale = false, has_size = false, joins_lines = false;
  tp::CsvColumns columns = {};
  tp::VideoSettings video = {.hold = 1};
  tp::FilmSettings film_settings = {};
  std::optional<tp::Film> film = {};
  bool film_is_behind = false;

  /// The --out files, or else the default picture and product.
  std::vector<std::string> targets() const {
    if (is_silent || !paths.empty()) return paths;
    std::vector<std::string> defaults = {PICTURE_FOLDER "/" + name + ".svg"};
    if (!product.extension.empty())
      defaults.push_back(PICTURE_FOLDER "/" + name + product.extension);
    return defaults;
  }

  bool writes(std::string_view list) const {
    for (const std::string& path : targets())
      if (is_among(extension_of(path), list)) return true;
    return false;
  }

  void note(const std::string& text) const {
    std::fprintf(stderr, "%s: %s\n", name.c_str(), text.c_str());
  }

  /// Whether a file of that kind holds the part, and not the scene's own lines.
  bool holds_part(const std::string& extension) const {
    if (is_among(extension, ".html .gif .mp4 .csv")) return false;
    if (strut != 0 || is_among(extension, ".stl .3mf")) return true;
    if (product.extension == ".dxf" && extension == ".svg") return !paths.empty();
    return !product.extension.empty() && is_among(extension, ".dxf .obj .glb");
  }

  tp::PictureSettings picture_to_scale() const {
    tp::PictureSettings settings = picture;
    if (has_scale) settings.scale = scale;
    return settings;
  }

  tp::VideoSettings video_for(const std::string& path) const {
    tp::VideoSettings settings = video;
    settings.picture = picture;
    if (!has_size && extension_of(path) == ".gif") {
      settings.picture.size /= 2;
      settings.picture.line_width /= 2;
    }
    return settings;
  }

  void write_svg(const std::string& path, const tp::Scene& scene, bool is_cut) const {
    if (page.empty() && !is_cut) return tp::write_svg(path, scene, picture_to_scale());
    tp::PlotterSettings settings =
        page.empty() ? tp::PlotterSettings{.margin = 5, .trim_page = true} : page_of(page);
    settings.azimuth = picture.azimuth;
    settings.elevation = picture.elevation;
    settings.title = picture.title;
    settings.max_pens = pens;
    settings.scale = has_scale ? scale : 0;
    tp::write_plotter_svg(path, scene, settings);
  }

  /// `source` is a film, or a scene.
  void write_moving(const std::string& path, const auto& source) const {
    const auto write = [&] {
#if defined(HAS_CAIRO)
      if (extension_of(path) != ".html") return tp::write_video(path, source, video_for(path));
#endif
      return tp::write_html(path, source, picture);
    };
    if constexpr (std::is_void_v<decltype(write())>) {
      write();
    } else if (const std::string notice = write(); !notice.empty()) {
      std::fprintf(stderr, "%s: %s\n", path.c_str(), notice.c_str());
    }
  }

  void write(const std::string& path, const tp::Scene& whole, Making& making) {
    const std::string extension = extension_of(path);
    if (is_among(extension, ".html .gif .mp4")) {
      if (film->frame_count() == 0) return write_moving(path, whole);
      if (std::exchange(film_is_behind, false)) film->keep(whole);
      return write_moving(path, *film);
    }
    if (is_among(extension, ".stl .3mf")) return making.write_print(path, scale, picture.title);
    const bool is_part = holds_part(extension);
    const tp::Scene scene = !is_part                           ? whole
                            : is_among(extension, ".obj .glb") ? making.solid()
                                                               : making.part();
    if (extension == ".svg") write_svg(path, scene, is_part && making.is_flat());
    if (extension == ".csv") tp::write_csv(path, scene, columns);
    if (extension == ".dxf")
      tp::write_dxf(path, scene, {picture.title, tp::Units::mm, scale, joins_lines});
    if (extension == ".obj")
      tp::write_obj(path, scene,
                    {.tube_radius = tube_radius,
                     .title = picture.title,
                     .taper = picture.taper,
                     .scale = scale});
    if (extension == ".glb")
      tp::write_glb(path, scene,
                    {.scale = scale,
                     .tube_radius = tube_radius,
                     .taper = picture.taper,
                     .title = picture.title,
                     .note = [this](const std::string& text) { note(text); }});
#if defined(HAS_CAIRO)
    if (extension == ".png") tp::write_png(path, scene, picture);
    if (extension == ".pdf") tp::write_pdf(path, scene, picture_to_scale());
#endif
  }
};

Outputs::Outputs(std::string example_name, tp::PictureSettings& picture, const Product& product)
    : state_(new State{std::move(example_name), picture, product}) {}

Outputs::~Outputs() = default;

std::vector<std::string> Outputs::own_paths() const {
  std::vector<std::string> paths = state_->paths;
  std::erase_if(paths, [](const auto& path) { return is_among(extension_of(path), extensions); });
  return paths;
}

void Outputs::add_options(CommandLine& line, std::string_view own_extension) {
  State& own = *state_;
  if (!own_extension.empty()) own.known += tp::detail::join({" ", own_extension});
  line.option("--out", own.paths, "A file to write (" + own.known + "); repeatable");
  line.flag("--no-output", own.is_silent, "Write no file");
  line.option("--picture-size", own.size, "The longer side, in pixels");
  line.option("--line-width", own.line_width, "In pixels; 0 suits it to the drawing");
  line.option("--taper", own.taper, "From 0 to 1: how much joined lines thicken to their root");
  line.option("--view-azimuth", own.azimuth, "Where 3D is seen from: degrees round");
  line.option("--view-elevation", own.elevation, "Where 3D is seen from: degrees up");
  line.option("--page", own.page, "Makes .svg a plot on this page: a0 to a6, or 210x297 in mm");
  line.option("--pens", own.pens, "In a plot with more colours than this, like ones share a pen");
  line.option("--scale", own.scale,
              "Millimetres for each model unit; with --page, in place of fitting");
  line.option("--strut", own.strut,
              "Above 0, lines become struts this many model units wide, to cut or print");
  line.option("--kerf", own.kerf, "The millimetres that a cutter burns away from the struts");
  line.option("--tube-radius", own.tube_radius, "Above 0, lines in .obj and .glb become tubes");
  line.flag("--join-lines", own.joins_lines, "In .dxf, each agent's trail becomes one polyline");
  line.flag("--csv-origin", own.columns.origin,
            "In .csv, say which agent left each mark, and when");
  line.option("--video-seconds", own.video.seconds,
              "The length of .gif and .mp4; 0 shows every frame");
  line.option("--video-turns", own.video.turns,
              "How often the camera goes round a 3D model in them");
  line.option("--html-budget", own.film_settings.megabytes, "In MB; frames are thinned to fit");
}

void Outputs::prepare(const CommandLine& line) {
  State& own = *state_;
#if !defined(HAS_CAIRO)
  for (const std::string& path : own.paths)
    if (is_among(extension_of(path), ".png .pdf .gif .mp4"))
      fail({"--out ", path, ": this needs Cairo (Debian's libcairo2-dev), which the build lacked"});
#endif
  check_outputs(own.paths, own.known, own.is_silent);

  const auto is_given = [&](const char* option, std::string_view formats) {
    if (line.was_given(option) && !own.writes(formats))
      fail({option, " has no effect unless --out names one of ", formats});
    return line.was_given(option);
  };
  const auto checked = [](const char* option, double value, double low, double high) {
    tp::require_between(option, value, low, high);
    return value;
  };
  constexpr std::string_view pictures = ".svg .png .pdf .html .gif .mp4";
  if (is_given("--strut", ".svg .png .pdf .dxf .obj .stl .3mf .glb"))
    tp::require_positive("--strut", own.strut);
  if (is_given("--kerf", ".svg .png .pdf .dxf")) tp::require_non_negative("--kerf", own.kerf);
  if (own.kerf != 0 && own.strut == 0 && own.product.extension != ".dxf")
    fail({"--kerf has no effect without --strut"});
  own.has_scale = is_given("--scale", ".svg .pdf .dxf .obj .stl .3mf .glb");
  tp::require_positive("--scale", own.scale);
  const bool is_cut = own.holds_part(".svg") && own.product.extension == ".dxf";
  const bool only_plots =
      (line.was_given("--page") || is_cut) && !own.writes(".png .pdf .html .gif .mp4 .obj .glb");
  for (const char* option : {"--picture-size", "--line-width", "--taper"})
    if (only_plots && line.was_given(option))
      fail({option, " has no effect ", is_cut ? "on a file to cut" : "with --page"});
  const bool only_parts = own.strut != 0 && !own.writes(".html .gif .mp4");
  if (only_parts && line.was_given("--taper")) fail({"--taper has no effect with --strut"});
  for (const char* option : {"--tube-radius", "--join-lines"})
    if (line.was_given(option) && own.holds_part(".dxf"))
      fail({option, " has no effect where lines become struts"});
  own.has_size = line.was_given("--picture-size");
  if (is_given("--picture-size", pictures))
    own.picture.size = checked("--picture-size", own.size, 16, 32767);
  if (is_given("--line-width", pictures))
    own.picture.line_width = checked("--line-width", own.line_width, 0, 1000);
  if (is_given("--taper", ".svg .png .pdf .html .gif .mp4 .obj .glb"))
    own.picture.taper = checked("--taper", own.taper, 0, 1);
  if (is_given("--view-azimuth", pictures))
    own.picture.azimuth = tp::radians(checked("--view-azimuth", own.azimuth, -360, 360));
  if (is_given("--view-elevation", pictures))
    own.picture.elevation = tp::radians(checked("--view-elevation", own.elevation, -90, 90));
  if (is_given("--page", ".svg")) page_of(own.page);
  if (line.was_given("--pens") && own.page.empty()) fail({"--pens has no effect without --page"});
  checked("--pens", static_cast<double>(own.pens), 1, 1000);
  if (is_given("--tube-radius", ".obj .glb"))
    tp::require_non_negative("--tube-radius", own.tube_radius);
  is_given("--join-lines", ".dxf");
  is_given("--csv-origin", ".csv");
  if (is_given("--video-seconds", ".gif .mp4"))
    checked("--video-seconds", own.video.seconds, 0, 3600);
  if (is_given("--video-turns", ".gif .mp4"))
    checked("--video-turns", own.video.turns, -1000, 1000);
  if (is_given("--html-budget", ".html .gif .mp4"))
    checked("--html-budget", own.film_settings.megabytes, 0.1, 200);
  if (own.writes(".html .gif .mp4")) own.film.emplace(own.film_settings);
#if defined(HAS_CAIRO)
  for (const std::string& path : own.paths)
    if (is_among(extension_of(path), ".gif .mp4")) tp::check_video(path, own.video_for(path));
#endif
}

double Outputs::strut() const { return state_->strut; }

std::function<void(const std::string&)> Outputs::notes() const {
  return [this](const std::string& text) { state_->note(text); };
}

void Outputs::spare(std::string_view option, const std::string& path) const {
  const auto real = [](const std::string& name) {
    return fs::weakly_canonical(fs::absolute(name));
  };
  for (const std::string& own : state_->targets())
    if (!path.empty() && real(own) == real(path))
      fail({"the output and ", option, " are the same file, ", path, "; give another --out"});
}

bool Outputs::is_filming() const { return state_->film.has_value(); }

void Outputs::record(const tp::Scene& scene, bool is_last, tp::Callback<void(Plot&)> series) {
  if (!is_filming()) return;
  tp::Film& film = *state_->film;
  if (is_last) film.keep(scene);
  state_->film_is_behind = !is_last && !film.record(scene);
  if (state_->film_is_behind) return;
  const auto add = [&film](std::string_view name, double value) { film.plot(name, value); };
  Plot plot(add);
  series(plot);
}

void Outputs::write(const tp::Scene& scene, std::size_t threads) const {
  State& own = *state_;
  Making making(scene, own.product, {own.strut, own.kerf / own.scale, threads, notes()});
  std::exception_ptr failure;
  for (const std::string& path : own.targets()) {
    try {
      if (own.paths.empty()) fs::create_directories(PICTURE_FOLDER);
      own.write(path, scene, making);
      if (own.paths.empty())
        std::printf("%s: %s\n", path.ends_with(".svg") ? "picture" : "part", path.c_str());
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}
