#pragma once
// Ways to fill a Region or a Mesh: packing, scattering and space colonisation.

#include <tropism/behaviors/filling/colony.hpp>
#include <tropism/behaviors/filling/pack.hpp>
#include <tropism/behaviors/filling/scatter.hpp>
