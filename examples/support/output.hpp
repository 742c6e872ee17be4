#pragma once

#include <memory>
#include <string>
#include <tropism/core/scene.hpp>
#include <tropism/io/picture.hpp>

#include "command_line.hpp"
#include "making.hpp"

/// Gives a series in the player's plot its value for this step: `plot("sheep", count)`.
class Plot {
 public:
  explicit Plot(tropism::Callback<void(std::string_view, double)> sink) : sink_(sink) {}

  void operator()(std::string_view name, auto value) const {
    sink_(name, static_cast<double>(value));
  }

 private:
  tropism::Callback<void(std::string_view, double)> sink_;
};

/// The files that an example writes, and the options that shape them.
class Outputs {
 public:
  /// `picture` and `product` must outlive this.
  Outputs(std::string example_name, tropism::PictureSettings& picture, const Product& product);
  ~Outputs();

  /// `own_extension` names a format that the example writes itself, to each of own_paths().
  void add_options(CommandLine& line, std::string_view own_extension);
  std::vector<std::string> own_paths() const;
  /// After parsing. Throws for a path or an option that cannot work, so a long run is not wasted.
  void prepare(const CommandLine& line);
  /// Throws if an output would replace the one that `option` names.
  void spare(std::string_view option, const std::string& path) const;

  /// --strut, or 0.
  double strut() const;
  /// Prints what was passed over or assumed.
  std::function<void(const std::string&)> notes() const;

  /// Whether a player or a video was asked for.
  bool is_filming() const;
  /// Offers the film a frame. If it is taken, `series` is called.
  void record(const tropism::Scene& scene, bool is_last, tropism::Callback<void(Plot&)> series);

  /// Each --out file, whose extension picks the format; or else the default picture and product.
  /// If one fails, the others are still written.
  void write(const tropism::Scene& scene, std::size_t threads) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};
