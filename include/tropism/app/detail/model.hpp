#pragma once
// A simulation as a driver sees it, whatever its kinds.

#include <cstdint>
#include <string>
#include <tropism/app/plot.hpp>
#include <tropism/core/scene.hpp>
#include <tropism/core/world_settings.hpp>
#include <typeinfo>

namespace tropism::detail::app {

/// make() or load() comes first. Any function may throw.
class Model {
 public:
  Model() = default;
  Model(const Model&) = delete;
  Model& operator=(const Model&) = delete;
  virtual ~Model() = default;

  /// Starts afresh, from the options' variables. If it throws, what was running is kept.
  virtual void make() = 0;
  /// Gives the running world the Settings that make() would now give a new one. Returns false, and
  /// changes nothing, if the new one would also start differently.
  virtual bool apply() { return false; }
  /// For apply(), straight after each make(). It takes a pass over the members.
  virtual void remember_start() {}

  virtual bool can_save() const { return false; }
  virtual void load(const std::string& /*path*/) {}
  virtual void save(const std::string& /*path*/, const std::string& /*note*/) {}

  virtual void step() {}
  virtual std::uint64_t now() const { return 0; }
  /// Whether nothing is awake, or will wake by itself.
  virtual bool is_at_rest() const { return true; }
  virtual WorldSettings world_settings() const = 0;
  /// The running world, if it is of that type.
  virtual void* world(const std::type_info& /*type*/) { return nullptr; }

  virtual void with_scene(Callback<void(const Scene&)> use) = 0;
  virtual std::uint64_t hash() = 0;
  virtual void series(Plot& /*plot*/) {}
  /// Prints the program's results.
  virtual void report() {}
};

}  // namespace tropism::detail::app
