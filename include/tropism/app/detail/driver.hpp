#pragma once
// What runs a program: a terminal's is in terminal/. It is compiled once, for all models.

#include <memory>
#include <tropism/app/detail/model.hpp>
#include <tropism/app/detail/program.hpp>

namespace tropism::detail::app {

class Driver {
 public:
  Driver() = default;
  Driver(const Driver&) = delete;
  Driver& operator=(const Driver&) = delete;
  virtual ~Driver() = default;

  /// Sets the options, calls `body`, and reports any error. Returns main's exit status.
  virtual int guard(int argc, const char* const* argv, Callback<void()> body) = 0;
  /// Called by most bodies, once: makes the model, runs it and gives its results.
  virtual void play(Model& model) = 0;

  /// For a body with a loop of its own.
  virtual void record(const Scene& scene) = 0;
  virtual void write(const Scene& scene) = 0;
};

/// Each build links one definition. The program must outlive the driver.
std::unique_ptr<Driver> make_driver(Program& program);

}  // namespace tropism::detail::app
