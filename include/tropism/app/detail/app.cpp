#include <cstdio>
#include <tropism/adapters/drawing_settings.hpp>
#include <tropism/app/app.hpp>
#include <tropism/app/detail/results.hpp>
#include <tropism/io/film.hpp>
#include <tropism/io/plotter.hpp>

namespace tropism {

namespace detail::app {

std::string_view library_extensions() {
#if defined(TROPISM_APP_CAIRO)
  return ".svg .png .pdf .html .gif .mp4 .dxf .obj .stl .3mf .glb .csv";
#else
  return ".svg .html .dxf .obj .stl .3mf .glb .csv";
#endif
}

std::string Program::extensions() const {
  const std::string& own = settings.own_extension;
  return join({library_extensions(), own.empty() ? "" : " ", own});
}

WorldSettings Program::world(WorldSettings base) const {
  base.seed = settings.seed;
  base.threads = threads;
  base.max_population = max_population;
  base.rng = rng == "java" ? Rng::java : Rng::counter;
  for (const Kernel each : {Kernel::scalar, Kernel::vector128, Kernel::avx2, Kernel::avx512})
    if (kernel == name_of(each)) base.kernel = each;
  return base;
}

void Program::note(const std::string& text) const {
  std::fprintf(stderr, "%s: %s\n", name.c_str(), text.c_str());
}

namespace {

void add_output_options(Options& app, OutputChoices& own, const std::string& extensions) {
  own.pens = PlotterSettings().max_pens;
  own.html_budget = FilmSettings().megabytes;
  app.option("--out", own.paths, "A file to write (" + extensions + "); repeatable");
  app.flag("--no-output", own.is_silent, "Write no file");
  app.option("--picture-size", own.size, "The longer side, in pixels");
  app.option("--line-width", own.line_width, "In pixels; 0 suits it to the drawing");
  app.option("--taper", own.taper, "From 0 to 1: how much joined lines thicken to their root");
  app.option("--view-azimuth", own.azimuth, "Where 3D is seen from: degrees round");
  app.option("--view-elevation", own.elevation, "Where 3D is seen from: degrees up");
  app.option("--page", own.page,
             "Makes .svg a plot on this page: a0 to a6, 210x297 in mm, or none");
  app.option("--pens", own.pens, "In a plot with more colours than this, like ones share a pen");
  app.option("--scale", own.scale,
             "Millimetres for each model unit; with --page, in place of fitting");
  app.option("--strut", own.strut,
             "Above 0, lines become struts this many model units wide, to cut or print; or none");
  app.option("--kerf", own.kerf, "The millimetres that a cutter burns away from the struts");
  app.option("--tube-radius", own.tube_radius, "Above 0, lines in .obj and .glb become tubes");
  app.flag("--join-lines", own.joins_lines, "In .dxf, each agent's trail becomes one polyline");
  app.flag("--csv-origin", own.csv_origin, "In .csv, say which agent left each mark, and when");
  app.option("--video-seconds", own.video_seconds,
             "The length of .gif and .mp4; 0 shows every frame");
  app.option("--video-turns", own.video_turns,
             "How often the camera goes round a 3D model in them");
  app.option("--html-budget", own.html_budget, "In MB; frames are thinned to fit");
}

}  // namespace

}  // namespace detail::app

App::App(const std::string& name, const std::string& description, const AppSettings& defaults)
    : program_{name, description, defaults, table_, picture, product, max_population},
      driver_(detail::app::make_driver(program_)) {
  picture.title = name;
  option("--seed", program_.settings.seed, "The same seed gives the same result");
  option("--steps", program_.settings.steps, "How long to run");
  option("--threads", program_.threads, "0 means all");
  choice("--rng", program_.rng, {"counter", "java"},
         "A stream for each agent, or one shared as in Processing");
  choice("--kernel", program_.kernel, {"best", "scalar", "vector128", "avx2", "avx512"},
         "The instruction set");
  flag("--hash", program_.prints_hash, "Print the hash of the result");
  add_settings_options(program_.settings_paths);

  table_.start_group("Output");
  detail::app::add_output_options(*this, program_.output, program_.extensions());
  for (const char* each : {"--page", "--strut"}) table_.find(each)->can_be_off = true;

  table_.start_group("Checkpoints");
  detail::app::CheckpointChoices& own = program_.checkpoints;
  option("--save", own.save_path, "Write a checkpoint to this file at the end, or on Ctrl-C");
  option("--save-every", own.every, "Also write it after every N steps");
  option("--resume", own.resume_path, "Go on from this checkpoint, for --steps more");

  leave_out({"--threads", "--kernel", "--hash", "--out", "--no-output", "--save", "--save-every",
             "--resume"});
  table_.start_group("Model");
}

App::~App() = default;

int App::guard(int argc, const char* const* argv, Callback<void()> body) {
  return driver_->guard(argc, argv, body);
}

void App::refuse_checkpoints() {
  for (const char* name : {"--save", "--save-every", "--resume"}) refuse(name);
}

std::vector<std::string> App::own_outputs() const {
  std::vector<std::string> paths = program_.output.paths;
  std::erase_if(paths, [](const std::string& path) {
    return detail::app::has_extension(path, detail::app::library_extensions());
  });
  return paths;
}

void App::drawing_options(DrawingSettings& reading) {
  option("--layer", reading.layer, "The drawing's layer to read, or several with commas");
  option("--unit", reading.unit, "The millimetres in one of the file's units; 0 believes it");
  option("--join", reading.gap,
         "The widest `gap` between loose ends to close; 0 suits it to the file");
  option("--tolerance", reading.tolerance, "How far a flattened curve may stray, in mm");
  flag("--walls", reading.walls, "Take the drawing's open lines as walls");
  reading.note = notes();
}

std::function<void(const std::string&)> App::notes() const {
  return [this](const std::string& text) { program_.note(text); };
}

void App::print_hash(std::uint64_t hash) const {
  if (program_.prints_hash) detail::app::print_hash(hash);
}

std::string sample_file(const std::string& name) { return TROPISM_SAMPLE_FOLDER "/" + name; }

}  // namespace tropism
