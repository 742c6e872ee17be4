// Needs: libcairo2-dev

#include <optional>
#include <tropism/adapters/video_settings.hpp>
#include <tropism/app/detail/results.hpp>
#include <tropism/app/detail/terminal/making.hpp>
#include <tropism/app/detail/terminal/output.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/detail/read_real.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/detail/files/unit_words.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/glb.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/svg.hpp>

#if defined(TROPISM_APP_CAIRO)
#include <tropism/adapters/cairo.hpp>
#include <tropism/adapters/video.hpp>
#endif

namespace tropism::detail::app {

namespace {

/// From a0 to a6, on its side, or from WIDTHxHEIGHT.
PlotterSettings page_of(const std::string& given) {
  constexpr double sides[] = {1189, 841, 594, 420, 297, 210, 148, 105};
  const std::string text = in_lower_case(given);
  PlotterSettings page;
  if (text.size() == 2 && text[0] == 'a' && text[1] >= '0' && text[1] <= '6') {
    page.width = sides[text[1] - '0'];
    page.height = sides[text[1] - '0' + 1];
  } else {
    const auto read = [](std::string_view digits, double& side) {
      side = read_real(digits).value_or(0);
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

struct Outputs::Writer {
  const Program& program;
  const OutputChoices& chosen = program.output;
  PictureSettings& picture = program.picture;
  const Product& product = program.product;
  bool has_scale = false, has_size = false;
  std::optional<Film> film = {};
  bool film_is_behind = false;

  std::vector<std::string> targets() const {
    if (chosen.is_silent || !chosen.paths.empty()) return chosen.paths;
    const std::string stem = default_stem(program.name);
    std::vector<std::string> defaults = {stem + ".svg"};
    if (!product.extension.empty()) defaults.push_back(stem + product.extension);
    return defaults;
  }

  bool writes(std::string_view list) const {
    for (const std::string& path : targets())
      if (has_extension(path, list)) return true;
    return false;
  }

  /// Whether a file of that kind holds the part, and not the scene's own lines.
  bool holds_part(const std::string& extension) const {
    if (is_listed(extension, ".html .gif .mp4 .csv")) return false;
    if (chosen.strut != 0 || is_listed(extension, ".stl .3mf")) return true;
    if (product.extension == ".dxf" && extension == ".svg") return !chosen.paths.empty();
    return !product.extension.empty() && is_listed(extension, ".dxf .obj .glb");
  }

  PictureSettings picture_to_scale() const {
    PictureSettings settings = picture;
    if (has_scale) settings.scale = chosen.scale;
    return settings;
  }

  VideoSettings video_for(const std::string& path) const {
    VideoSettings settings = {.seconds = chosen.video_seconds,
                              .hold = 1,
                              .turns = chosen.video_turns,
                              .picture = picture};
    if (!has_size && extension_of(path) == ".gif") {
      settings.picture.size /= 2;
      settings.picture.line_width /= 2;
    }
    return settings;
  }

  void write_sheet(const std::string& path, const Scene& scene, bool is_cut) const {
    if (chosen.page.empty() && !is_cut) return write_svg(path, scene, picture_to_scale());
    PlotterSettings settings = chosen.page.empty() ? PlotterSettings{.margin = 5, .trim_page = true}
                                                   : page_of(chosen.page);
    settings.azimuth = picture.azimuth;
    settings.elevation = picture.elevation;
    settings.title = picture.title;
    settings.max_pens = chosen.pens;
    settings.scale = has_scale ? chosen.scale : 0;
    write_plotter_svg(path, scene, settings);
  }

  /// `source` is a film, or a scene.
  void write_moving(const std::string& path, const auto& source) const {
    const auto write = [&] {
#if defined(TROPISM_APP_CAIRO)
      if (extension_of(path) != ".html") return write_video(path, source, video_for(path));
#endif
      return write_html(path, source, picture);
    };
    if constexpr (std::is_void_v<decltype(write())>) {
      write();
    } else if (const std::string notice = write(); !notice.empty()) {
      std::fprintf(stderr, "%s: %s\n", path.c_str(), notice.c_str());
    }
  }

  void write(const std::string& path, const Scene& whole, Making& making) {
    const std::string extension = extension_of(path);
    if (is_listed(extension, ".html .gif .mp4")) {
      if (film->frame_count() == 0) return write_moving(path, whole);
      if (std::exchange(film_is_behind, false)) film->keep(whole);
      return write_moving(path, *film);
    }
    if (is_listed(extension, ".stl .3mf"))
      return making.write_print(path, chosen.scale, picture.title);
    const bool is_part = holds_part(extension);
    const Scene scene = !is_part                            ? whole
                        : is_listed(extension, ".obj .glb") ? making.solid()
                                                            : making.part();
    if (extension == ".svg") write_sheet(path, scene, is_part && making.is_flat());
    if (extension == ".csv") write_csv(path, scene, {.origin = chosen.csv_origin});
    if (extension == ".dxf")
      write_dxf(path, scene, {picture.title, Units::mm, chosen.scale, chosen.joins_lines});
    if (extension == ".obj")
      write_obj(path, scene,
                {.tube_radius = chosen.tube_radius,
                 .title = picture.title,
                 .taper = picture.taper,
                 .scale = chosen.scale});
    if (extension == ".glb")
      write_glb(path, scene,
                {.scale = chosen.scale,
                 .tube_radius = chosen.tube_radius,
                 .taper = picture.taper,
                 .title = picture.title,
                 .note = [this](const std::string& text) { program.note(text); }});
#if defined(TROPISM_APP_CAIRO)
    if (extension == ".png") write_png(path, scene, picture);
    if (extension == ".pdf") write_pdf(path, scene, picture_to_scale());
#endif
  }
};

Outputs::Outputs(Program& program) : writer_(new Writer{program}) {}

Outputs::~Outputs() = default;

void Outputs::prepare() {
  Writer& own = *writer_;
  const OutputChoices& chosen = own.chosen;
  const OptionTable& options = own.program.options;
#if !defined(TROPISM_APP_CAIRO)
  for (const std::string& path : chosen.paths)
    if (has_extension(path, ".png .pdf .gif .mp4"))
      fail({"--out ", path, ": this needs Cairo (Debian's libcairo2-dev), which the build lacked"});
#endif
  check_outputs(chosen.paths, own.program.extensions(), chosen.is_silent);

  // A settings file may hold options for formats that this run does not write.
  const auto is_given = [&](const char* option, std::string_view formats) {
    if (options.was_typed(option) && !own.writes(formats))
      fail({option, " has no effect unless --out names one of ", formats});
    return options.was_given(option);
  };
  const auto checked = [](const char* option, double value, double low, double high) {
    require_between(option, value, low, high);
    return value;
  };
  constexpr std::string_view pictures = ".svg .png .pdf .html .gif .mp4";
  if (is_given("--strut", ".svg .png .pdf .dxf .obj .stl .3mf .glb"))
    require_positive("--strut", chosen.strut);
  if (is_given("--kerf", ".svg .png .pdf .dxf")) require_non_negative("--kerf", chosen.kerf);
  if (options.was_typed("--kerf") && chosen.kerf != 0 && chosen.strut == 0 &&
      own.product.extension != ".dxf")
    fail({"--kerf has no effect without --strut"});
  own.has_scale = is_given("--scale", ".svg .pdf .dxf .obj .stl .3mf .glb");
  require_positive("--scale", chosen.scale);
  const bool is_cut = own.holds_part(".svg") && own.product.extension == ".dxf";
  const bool only_plots =
      (options.was_given("--page") || is_cut) && !own.writes(".png .pdf .html .gif .mp4 .obj .glb");
  for (const char* option : {"--picture-size", "--line-width", "--taper"})
    if (only_plots && options.was_typed(option))
      fail({option, " has no effect ", is_cut ? "on a file to cut" : "with --page"});
  const bool only_parts = chosen.strut != 0 && !own.writes(".html .gif .mp4");
  if (only_parts && options.was_typed("--taper")) fail({"--taper has no effect with --strut"});
  for (const char* option : {"--tube-radius", "--join-lines"})
    if (options.was_typed(option) && own.holds_part(".dxf"))
      fail({option, " has no effect where lines become struts"});
  own.has_size = options.was_given("--picture-size");
  if (is_given("--picture-size", pictures))
    own.picture.size = checked("--picture-size", chosen.size, 16, 32767);
  if (is_given("--line-width", pictures))
    own.picture.line_width = checked("--line-width", chosen.line_width, 0, 1000);
  if (is_given("--taper", ".svg .png .pdf .html .gif .mp4 .obj .glb"))
    own.picture.taper = checked("--taper", chosen.taper, 0, 1);
  if (is_given("--view-azimuth", pictures))
    own.picture.azimuth = radians(checked("--view-azimuth", chosen.azimuth, -360, 360));
  if (is_given("--view-elevation", pictures))
    own.picture.elevation = radians(checked("--view-elevation", chosen.elevation, -90, 90));
  if (is_given("--page", ".svg")) page_of(chosen.page);
  if (options.was_typed("--pens") && chosen.page.empty())
    fail({"--pens has no effect without --page"});
  checked("--pens", static_cast<double>(chosen.pens), 1, 1000);
  if (is_given("--tube-radius", ".obj .glb"))
    require_non_negative("--tube-radius", chosen.tube_radius);
  is_given("--join-lines", ".dxf");
  is_given("--csv-origin", ".csv");
  if (is_given("--video-seconds", ".gif .mp4"))
    checked("--video-seconds", chosen.video_seconds, 0, 3600);
  if (is_given("--video-turns", ".gif .mp4"))
    checked("--video-turns", chosen.video_turns, -1000, 1000);
  if (is_given("--html-budget", ".html .gif .mp4"))
    checked("--html-budget", chosen.html_budget, 0.1, 200);
  if (own.writes(".html .gif .mp4"))
    own.film.emplace(FilmSettings{.megabytes = chosen.html_budget});
#if defined(TROPISM_APP_CAIRO)
  for (const std::string& path : chosen.paths)
    if (has_extension(path, ".gif .mp4")) check_video(path, own.video_for(path));
#endif
}

std::vector<std::string> Outputs::targets() const { return writer_->targets(); }

bool Outputs::is_filming() const { return writer_->film.has_value(); }

void Outputs::record(const Scene& scene, bool is_last, Callback<void(Plot&)> series) {
  if (!is_filming()) return;
  Film& film = *writer_->film;
  if (is_last) film.keep(scene);
  writer_->film_is_behind = !is_last && !film.record(scene);
  if (writer_->film_is_behind) return;
  const auto add = [&film](std::string_view name, double value) { film.plot(name, value); };
  Plot plot(add);
  series(plot);
}

void Outputs::write(const Scene& scene) const {
  Writer& own = *writer_;
  const OutputChoices& chosen = own.chosen;
  const auto note = [&own](const std::string& text) { own.program.note(text); };
  Making making(scene, own.product,
                {chosen.strut, chosen.kerf / chosen.scale, own.program.threads, note});
  std::exception_ptr failure;
  for (const std::string& path : own.targets()) {
    try {
      if (chosen.paths.empty()) make_default_folder();
      own.write(path, scene, making);
      if (chosen.paths.empty())
        std::printf("%s: %s\n", path.ends_with(".svg") ? "picture" : "part", path.c_str());
    } catch (const std::exception&) {
      if (!failure) failure = std::current_exception();
    }
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace tropism::detail::app
