#pragma once
// From a scene to something that can be cut or printed.

#include <functional>
#include <memory>
#include <string>
#include <tropism/core/scene.hpp>

namespace tropism {
class Mesh;
class Region;
}  // namespace tropism

/// What an example is for, if that is a part. Its struts are then on without --strut.
struct Product {
  /// Of the file that is written beside the default picture. Set it before the options are read.
  std::string extension = {};
  double strut = 0;  ///< its own choice of --strut
  /// The flat part, if that is more than the scene with its lines thickened.
  std::function<tropism::Region(double strut)> outline = {};
  const tropism::Mesh* solid = nullptr;  ///< if it has one already, for use without --strut
};

/// A scene with struts. Each form of it is made when first asked for, and its pieces are printed.
class Making {
 public:
  struct Settings {
    double strut, kerf;  ///< in model units; a strut of 0 leaves the choice to the product or scene
    std::size_t threads;
    std::function<void(const std::string&)> note;
  };

  /// The scene and the product must outlive it.
  Making(const tropism::Scene& scene, const Product& product, Settings settings);
  ~Making();

  bool is_flat() const;
  /// The closed outlines of a flat scene's union, on a layer named "cut"; or else the solid.
  tropism::Scene part();
  tropism::Scene solid();
  /// STL or 3MF, of the solid.
  void write_print(const std::string& path, double scale, const std::string& title);

 private:
  double strut();
  const tropism::Region& outline();
  const tropism::Mesh& mesh();

  struct Made;
  const tropism::Scene& scene_;
  const Product& product_;
  Settings settings_;
  std::unique_ptr<Made> made_;
};
