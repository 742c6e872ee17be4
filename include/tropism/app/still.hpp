#pragma once

#include <tropism/app/app.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/random/random.hpp>

namespace tropism {

/// As App, for a program that makes one drawing and steps no world.
class StillApp : public App {
 public:
  struct Traits {
    bool is_random = false;  ///< it takes --seed
    bool is_flat = false;    ///< it never draws in 3D
  };

  StillApp(const std::string& name, const std::string& description)
      : StillApp(name, description, Traits()) {}
  StillApp(const std::string& name, const std::string& description, const Traits& traits)
      : App(name, description) {
    program_.is_still = true;
    refuse_checkpoints();
    for (const char* unused : {"--steps", "--threads", "--kernel", "--html-budget"}) refuse(unused);
    if (!traits.is_random)
      for (const char* unused : {"--seed", "--rng"}) refuse(unused);
    if (traits.is_flat)
      for (const char* unused : {"--view-azimuth", "--view-elevation"}) refuse(unused);
  }

  /// The stream that --seed and --rng choose.
  Random random() const { return Random(world().seed, world().rng); }

  /// Reads the options, has `draw` fill a drawing, and writes it. Returns main's exit status.
  int run(int argc, const char* const* argv, Callback<void(Drawing&)> draw) {
    return guard(argc, argv, [&] {
      DrawingModel model(*this, draw);
      driver_->play(model);
    });
  }

 private:
  class DrawingModel final : public detail::app::Model {
   public:
    DrawingModel(const App& app, Callback<void(Drawing&)> draw) : app_(app), draw_(draw) {}

    void make() override {
      auto fresh = std::make_unique<Drawing>();
      draw_(*fresh);
      drawing_ = std::move(fresh);
    }
    WorldSettings world_settings() const override { return app_.world(); }
    void with_scene(Callback<void(const Scene&)> use) override { use(*drawing_); }
    std::uint64_t hash() override { return drawing_->hash(); }

   private:
    const App& app_;
    Callback<void(Drawing&)> draw_;
    std::unique_ptr<Drawing> drawing_;
  };
};

}  // namespace tropism
