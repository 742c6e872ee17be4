#pragma once

#include <tropism/models/flocking.hpp>

using Flock = tropism::World<tropism::Bird<>>;

extern const bool other_unit_needs_avx2;
void step_in_other_unit(Flock& flock);
