#pragma once

#include <tropism/app/app_settings.hpp>
#include <tropism/app/detail/driver.hpp>
#include <tropism/app/detail/world_model.hpp>
#include <tropism/app/options.hpp>
#include <tuple>

namespace tropism {

struct DrawingSettings;

/// Makes a model into a program, with options, --help, progress, checkpoints and every output.
class App : public Options {
  using Nothing = detail::app::Nothing;

 public:
  PictureSettings picture;
  Product product;
  /// For world(). A checkpoint does not hold it, so set it outside `make_world`.
  std::size_t max_population = WorldSettings().max_population;

  App(const std::string& name, const std::string& description, const AppSettings& defaults = {});
  ~App();

  /// Reads the options, steps the world that `make_world` returns, calls `report(world)` and
  /// writes the output. `series(world, plot)` may add to the player's plot in each of its frames.
  /// Returns main's exit status.
  ///
  /// Each of `Kinds` gets options for its Settings, and the call is `make_world(world(),
  /// settings...)`. With no kinds, it may take nothing.
  template <class... Kinds, class MakeWorld, class Report = Nothing, class Series = Nothing>
  int run(int argc, const char* const* argv, const MakeWorld& make_world, const Report& report = {},
          const Series& series = {}) {
    if constexpr (sizeof...(Kinds) == 0 && std::is_invocable_v<const MakeWorld&>) {
      return guard(argc, argv, [&] { simulate(make_world, report, series); });
    } else {
      auto chosen = std::tuple_cat(default_settings<Kinds>()...);
      std::vector<std::string> prefixes;
      (add_prefix<Kinds>(prefixes), ...);
      if (prefixes.size() == 1) prefixes[0].clear();
      const auto run_with = [&](auto&... each) {
        static_assert(
            std::is_invocable_v<const MakeWorld&, WorldSettings, decltype(std::as_const(each))...>,
            "run<Kinds...> calls make_world(tp::WorldSettings, const Kinds::Settings&...).");
        [[maybe_unused]] std::size_t at = 0;
        (settings(each, prefixes[at++]), ...);
        const auto make = [&] { return make_world(world(), std::as_const(each)...); };
        return guard(argc, argv, [&] { simulate(make, report, series); });
      };
      return std::apply(run_with, chosen);
    }
  }

  /// Reads the options, calls `body`, and reports any error. If `body` has its own loop instead of
  /// calling simulate(), call refuse_checkpoints() first.
  int guard(int argc, const char* const* argv, Callback<void()> body);
  void refuse_checkpoints();

  /// What run() does once the options are read. --resume takes the place of `make_world()`.
  template <class MakeWorld, class Report = Nothing, class Series = Nothing>
  void simulate(const MakeWorld& make_world, const Report& report = {}, const Series& series = {}) {
    const auto load = [this](auto type, const std::string& path) {
      return load_checkpoint<typename decltype(type)::type>(path, world());
    };
    detail::app::WorldModel<MakeWorld, decltype(load), Report, Series> model(make_world, load,
                                                                             report, series);
    driver_->play(model);
  }

  /// A live page calls `follow(world, pointer)` before each step while the pointer is over the
  /// picture, and once after it has left. A terminal never does. Call this before run().
  template <class AnyWorld, class Follow>
  void on_pointer(Follow follow) {
    program_.on_pointer = [follow](detail::app::Model& model, const Pointer& pointer) {
      void* running = model.world(typeid(AnyWorld));
      if (running == nullptr) throw Error("on_pointer<...> names another type than the world's");
      follow(*static_cast<AnyWorld*>(running), pointer);
    };
  }

  /// `base`, with max_population and the seed, threads, stream and kernel that the user chose.
  WorldSettings world(const WorldSettings& base = {}) const { return program_.world(base); }
  std::uint64_t steps() const { return program_.settings.steps; }
  /// --strut, or 0.
  double strut() const { return program_.output.strut; }
  /// The --out files that have the program's own extension.
  std::vector<std::string> own_outputs() const;

  /// Adds --layer, --unit, --join, --tolerance and --walls, and gives the reader notes().
  void drawing_options(DrawingSettings& reading);
  /// For a reader's settings: prints what it passed over or assumed.
  std::function<void(const std::string&)> notes() const;

  /// For a loop of your own, after each step: offers a frame, if --out asks for a film.
  void record(const Scene& scene) { driver_->record(scene); }
  /// Writes each --out file, or else the default picture.
  void write(const Scene& scene) { driver_->write(scene); }
  /// If --hash was given.
  void print_hash(std::uint64_t hash) const;

 protected:
  detail::app::Program program_;
  std::unique_ptr<detail::app::Driver> driver_;

 private:
  template <class Kind>
  static constexpr bool has_settings =
      !std::is_same_v<typename detail::SettingsOf<Kind>::type, detail::Absent>;

  template <class Kind>
  static auto default_settings() {
    if constexpr (has_settings<Kind>) {
      return std::tuple<typename Kind::Settings>();
    } else {
      return std::tuple<>();
    }
  }

  template <class Kind>
  static void add_prefix([[maybe_unused]] std::vector<std::string>& prefixes) {
    if constexpr (has_settings<Kind>) prefixes.emplace_back(detail::name_of_kind<Kind>());
  }
};

/// The path of one of the files that the examples read, which are installed with the library.
std::string sample_file(const std::string& name);

}  // namespace tropism
