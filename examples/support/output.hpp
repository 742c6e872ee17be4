#pragma once

#include <string>
#include <tropism/core/scene.hpp>
#include <tropism/io/picture.hpp>

/// The extensions that --out knows, as text.
std::string known_extensions();

/// Throws if `path` has an unknown extension or no folder, so that a long run is not wasted.
void check_output(const std::string& path);

/// The extension picks the format.
void write_output(const std::string& path, const tropism::Scene& scene,
                  const tropism::PictureSettings& picture);
