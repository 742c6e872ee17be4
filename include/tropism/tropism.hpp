#pragma once
// The core, the five main behaviours, SVG and CSV. Other modules are included by name.

#include <tropism/behaviors/automaton_1d.hpp>
#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/branching.hpp>
#include <tropism/behaviors/rect_shrinking.hpp>
#include <tropism/behaviors/sphere_packing.hpp>
#include <tropism/core/drawing.hpp>
#include <tropism/core/reproducibility.hpp>
#include <tropism/core/world.hpp>
#include <tropism/geometry/exact_intersection.hpp>
#include <tropism/geometry/tolerant_intersection.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/svg.hpp>
#include <tropism/space/spatial_hash.hpp>
