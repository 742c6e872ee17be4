#pragma once
// All that an App tells its driver, apart from the model.

#include <functional>
#include <tropism/app/app_settings.hpp>
#include <tropism/app/detail/option_table.hpp>
#include <tropism/app/detail/settings_file.hpp>
#include <tropism/app/pointer.hpp>
#include <tropism/app/product.hpp>
#include <tropism/core/world_settings.hpp>
#include <tropism/io/picture.hpp>

namespace tropism::detail::app {

class Model;

/// The variables of the options under "Output". Those that shape the picture replace the program's
/// own choices only if they are given.
struct OutputChoices {
  std::vector<std::string> paths = {};
  bool is_silent = false, joins_lines = false, csv_origin = false;
  double size = 0, line_width = 0, taper = 0, azimuth = 0, elevation = 0;  ///< angles in degrees
  std::string page = {};
  std::size_t pens = 0;
  double scale = 1, strut = 0, kerf = 0, tube_radius = 0;
  double video_seconds = 0, video_turns = 0, html_budget = 0;
};

struct CheckpointChoices {
  std::string save_path = {}, resume_path = {};
  std::uint64_t every = 0;
};

struct Program {
  std::string name, description;
  AppSettings settings;  ///< its seed and steps are the options' variables
  OptionTable& options;
  PictureSettings& picture;
  const Product& product;
  const std::size_t& max_population;

  std::size_t threads = 0;
  std::string rng = "counter", kernel = "best";
  bool prints_hash = false, always_prints_hash = false;
  OutputChoices output = {};
  CheckpointChoices checkpoints = {};
  SettingsPaths settings_paths = {};

  bool is_still = false;  ///< it makes one drawing, and takes no steps
  /// For one of several processes: whether this is the one that prints, and how they agree on a
  /// signal that any of them has had.
  bool speaks = true;
  std::function<int(int)> share_signal = {};
  std::function<void(Model&, const Pointer&)> on_pointer = {};

  /// `base`, with max_population and the seed, threads, stream and kernel that were chosen.
  WorldSettings world(WorldSettings base = {}) const;
  /// Tells the user what was passed over or assumed.
  void note(const std::string& text) const;
  /// What --out takes, as in ".svg .csv".
  std::string extensions() const;
};

/// The formats that the library writes in this build, as in ".svg .csv".
std::string_view library_extensions();

}  // namespace tropism::detail::app
