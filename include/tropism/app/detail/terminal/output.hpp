#pragma once

#include <memory>
#include <tropism/app/detail/program.hpp>
#include <tropism/app/plot.hpp>
#include <tropism/core/scene.hpp>

namespace tropism::detail::app {

/// The files that a program writes. The program must outlive it.
class Outputs {
 public:
  explicit Outputs(Program& program);
  ~Outputs();

  /// After the options are read. Throws for a path or an option that cannot work, so that a long
  /// run is not wasted.
  void prepare();
  /// The --out files, or else the default picture and product.
  std::vector<std::string> targets() const;

  /// Whether a player or a video was asked for.
  bool is_filming() const;
  /// Offers the film a frame. If it is taken, `series` is called.
  void record(const Scene& scene, bool is_last, Callback<void(Plot&)> series);

  /// Each target, whose extension picks the format. If one fails, the others are still written.
  void write(const Scene& scene) const;

 private:
  struct Writer;
  std::unique_ptr<Writer> writer_;
};

}  // namespace tropism::detail::app
