#include <filesystem>
#include <tropism/io/checkpoint.hpp>
#include <tropism/io/dxf.hpp>
#include <tropism/io/html.hpp>
#include <tropism/io/obj.hpp>
#include <tropism/io/patterns.hpp>
#include <tropism/io/plotter.hpp>
#include <tropism/io/recorder.hpp>
#include <tropism/io/rle.hpp>
#include <tropism/io/sweep.hpp>

#include "ant.hpp"

namespace api {

inline void writers(const tp::FilePath& path, const tp::Scene& scene) {
  are<tp::FilePath>("a", path.string(), std::string_view("a"), std::filesystem::path("a"));
  const tp::PictureSettings picture{.size = 1,
                                    .line_width = 1,
                                    .background = {},
                                    .azimuth = 1,
                                    .elevation = 1,
                                    .title = "",
                                    .show_space = true,
                                    .taper = 0};
  tp::write_svg(path, scene, picture);
  tp::write_html(path, scene, picture);
  tp::write_csv(path, scene);
  tp::write_dxf(path, scene, tp::DxfSettings{.title = ""});
  tp::write_obj(path, scene,
                tp::ObjSettings{
                    .tube_radius = 1, .tube_sides = 8, .sphere_sides = 8, .title = "", .taper = 0});
  tp::write_plotter_svg(path, scene,
                        tp::PlotterSettings{.width = 1,
                                            .height = 1,
                                            .margin = 0,
                                            .pen_width = 1,
                                            .azimuth = 1,
                                            .elevation = 1,
                                            .title = ""});
}

inline void films(const tp::Scene& scene) {
  tp::Film film(tp::FilmSettings{.megabytes = 1, .max_frames = 2});
  if (film.record(scene)) film.plot("name", 1);
  film.keep(scene);
  use(film.frame_count(), film.offered_count(), film.settings());
  are<std::string>(tp::write_html("a.html", film, {}));
}

inline void checkpoints(const tp::World<Ant>& world) {
  tp::save_checkpoint("a", world, "note");
  use(tp::load_checkpoint<tp::World<Ant>>("a", {.threads = 1}).now(), tp::checkpoint_note("a"));
}

inline void patterns() {
  const tp::PatternSettings settings{
      .rule = {}, .max_bytes = 1, .max_cells = 1, .max_kilobytes = 1};
  tp::write_rle("a.rle", tp::parse_pattern(tp::rle_text(tp::read_pattern("a.rle", settings)),
                                           settings, "name"));
}

inline void charts() {
  tp::Series series("name");
  series.add(1, 2);
  series.add(tp::Series::Point{.x = 0, .y = 0, .low = 0, .high = 0});
  use(series.name, series.colour, series.count(), series.points());
  tp::write_chart("a.svg", tp::Chart{.title = "",
                                     .x_label = "",
                                     .y_label = "",
                                     .series = {series},
                                     .width = 900,
                                     .height = 540});
}

inline void recorders(tp::World<Ant>& world) {
  const tp::RecorderSettings settings{.every = 1, .resume = false};
  tp::Recorder recorder(world, "a.csv", settings);
  recorder.add("now", [](const auto& own) { return own.now(); });
  recorder.add_count("ants", tp::kind<Ant>)
      .add_mean("energy", tp::kind<Ant>, &Ant::energy)
      .record();
  recorder.run(1);
  are<tp::Chart>(recorder.chart(), recorder.chart({"ants"}));
  tp::AgentRecorder ants(world, tp::kind<Ant>, "a.csv", settings);
  ants.add("position", &Ant::position).record();
  ants.run(1);
}

inline void last_rows(tp::Recorder<tp::World<Ant>>& all,
                      tp::AgentRecorder<tp::World<Ant>, Ant>& each) {
  all.keep();
  each.keep();
}

inline void pens() { use(tp::PlotterSettings{.max_pens = 4}); }

inline void data(const tp::Datum& datum) {
  are<tp::Datum>(1, 1.5, "text", datum.text(), datum.csv(), datum.number(), tp::Edge::walled,
                 std::optional<int>());
  are<tp::Datum::Content>(datum.content());
  are<bool>(datum.is_empty(), datum.is_text(), datum.is_number());
}

inline void trials(tp::Trial& trial) {
  use(trial.row(), trial.seed(), trial["a"], trial.number("a"), trial.number<int>("a"),
      trial.text("a"), trial.world({.cell_size = 2}));
  trial.report("result", 1);
}

inline void sweeps() {
  const tp::SweepParameter parameter{.name = "a", .values = tp::evenly_spaced(0, 1, 3)};
  const tp::Sweep sweep{.parameters = {parameter}, .seeds = 2, .first_seed = 1};
  use(sweep.row_count(), sweep.seed_of(0), sweep.choice_of(0, 0),
      sweep.value_of(0, sweep.index_of("a")));
  const auto show = [](tp::SweepProgress& now) {
    now.stop = now.done == now.total || now.row["a"].is_empty();
  };
  const tp::SweepTable table =
      tp::run_sweep(sweep, tp::SweepModel(trials),
                    tp::SweepSettings{.threads = 1, .executor = nullptr, .progress = show});
  use(table.sweep(), table.rows(), table.result_names(), table.count_failed(),
      table.chart("a", "result"));
  const tp::SweepRow row{
      .index = 0, .results = {tp::SweepRow::Result{.name = "a", .value = 1}}, .error = {}};
  tp::write_csv("a.csv", tp::SweepTable(sweep, {row}));
}

}  // namespace api
