#pragma once
// From a scene to something that can be cut or printed.

#include <functional>
#include <memory>
#include <string>
#include <tropism/app/product.hpp>
#include <tropism/core/scene.hpp>

namespace tropism::detail::app {

/// A scene with struts. Each form of it is made when first asked for, and its pieces are printed.
class Making {
 public:
  struct Settings {
    double strut, kerf;  ///< in model units; a strut of 0 leaves the choice to the product or scene
    std::size_t threads;
    std::function<void(const std::string&)> note;
  };

  /// The scene and the product must outlive it.
  Making(const Scene& scene, const Product& product, Settings settings);
  ~Making();

  bool is_flat() const;
  /// The closed outlines of a flat scene's union, on a layer named "cut"; or else the solid.
  Scene part();
  Scene solid();
  /// STL or 3MF, of the solid.
  void write_print(const std::string& path, double scale, const std::string& title);

 private:
  double strut();
  const Region& outline();
  const Mesh& mesh();

  struct Made;
  const Scene& scene_;
  const Product& product_;
  Settings settings_;
  std::unique_ptr<Made> made_;
};

}  // namespace tropism::detail::app
