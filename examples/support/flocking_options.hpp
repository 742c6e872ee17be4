#pragma once

#include <tropism/models/flocking.hpp>

#include "command_line.hpp"

/// The options that flocking, flocking-gpu and flocking-mpi share.
inline void add_flocking_options(CommandLine& line, tropism::FlockingSettings& settings,
                                 bool& shuffled, const Room& room = Room::of<tropism::Bird<>>()) {
  line.option("--count", settings.count, "Birds", room);
  line.option("--extent", settings.extent, "The side of the periodic square");
  line.option("--radius", settings.radius, "How far a bird sees");
  line.option("--crowding-radius", settings.crowding_radius, "Closer birds repel");
  line.option("--cohesion", settings.cohesion, "Its weight");
  line.option("--separation", settings.separation, "Its weight");
  line.option("--alignment", settings.alignment, "Its weight");
  line.option("--speed", settings.speed, "For each step");
  line.flag("--shuffled", shuffled, "Birds move one at a time, in a fresh random order");
}
