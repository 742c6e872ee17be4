#pragma once

#include <memory>
#include <tropism/app/detail/model.hpp>
#include <tropism/core/world.hpp>
#include <tropism/io/checkpoint.hpp>

namespace tropism::detail::app {

struct Nothing {
  void operator()(const auto&...) const {}
};

/// Other sorts of world, which a page never runs, have to start again.
template <class AnyWorld>
bool copy_settings(const AnyWorld& /*from*/, AnyWorld& /*to*/) {
  return false;
}

template <class... Kinds>
concept CopiesSettings = (std::is_copy_assignable_v<typename SettingsOf<Kinds>::type> && ...);

template <class... Kinds>
requires CopiesSettings<Kinds...>
bool copy_settings(const World<Kinds...>& from, World<Kinds...>& to) {
  auto &source = WorldDoor::state(from).parts, &target = WorldDoor::state(to).parts;
  ((part<typename SettingsOf<Kinds>::type>(target) =
        part<typename SettingsOf<Kinds>::type>(source)),
   ...);
  return true;
}

template <class AnyWorld>
concept LendsScene = requires(const AnyWorld& world, Callback<void(const Scene&)> use) {
  world.with_scene(use);
};

/// The model of a World, an MpiWorld or a GpuWorld. Its functions must outlive it.
template <class MakeWorld, class LoadWorld, class Report, class Series>
class WorldModel final : public Model {
  using AnyWorld = std::invoke_result_t<const MakeWorld&>;
  static constexpr bool is_saveable = CheckpointDoor<AnyWorld>::can_save;

 public:
  /// `load_world(type, path)` is given a std::type_identity of the world.
  WorldModel(const MakeWorld& make_world, const LoadWorld& load_world, const Report& report_on,
             const Series& series_of)
      : make_(make_world), load_(load_world), report_(report_on), series_(series_of) {}

  void make() override { world_ = made(); }

  bool apply() override {
    const std::unique_ptr<AnyWorld> fresh = made();
    WorldSettings decisive = fresh->world_settings();
    decisive.cell_size = world_->world_settings().cell_size;
    return decide_alike(decisive, world_->world_settings()) && first_hash_ == fresh->hash() &&
           copy_settings(std::as_const(*fresh), *world_);
  }
  void remember_start() override { first_hash_ = world_->hash(); }

  bool can_save() const override { return is_saveable; }
  void load([[maybe_unused]] const std::string& path) override {
    if constexpr (is_saveable)
      world_.reset(new AnyWorld(load_(std::type_identity<AnyWorld>(), path)));
  }
  void save([[maybe_unused]] const std::string& path,
            [[maybe_unused]] const std::string& note) override {
    if constexpr (is_saveable) save_checkpoint(path, *world_, note);
  }

  void step() override { world_->step(); }
  std::uint64_t now() const override { return world_->now(); }
  bool is_at_rest() const override { return world_->count_awake() + world_->count_sleeping() == 0; }
  WorldSettings world_settings() const override { return world_->world_settings(); }
  void* world(const std::type_info& type) override {
    return type == typeid(AnyWorld) ? world_.get() : nullptr;
  }

  void with_scene(Callback<void(const Scene&)> use) override {
    if constexpr (LendsScene<AnyWorld>) {
      world_->with_scene(use);
    } else {
      use(*world_);
    }
  }
  std::uint64_t hash() override { return world_->hash(); }
  void series(Plot& plot) override { series_(*world_, plot); }
  void report() override { report_(*world_); }

 private:
  /// A world need not be movable.
  std::unique_ptr<AnyWorld> made() const {
    return std::unique_ptr<AnyWorld>(new AnyWorld(make_()));
  }

  const MakeWorld& make_;
  const LoadWorld& load_;
  const Report& report_;
  const Series& series_;
  std::unique_ptr<AnyWorld> world_;
  std::optional<std::uint64_t> first_hash_;
};

}  // namespace tropism::detail::app
