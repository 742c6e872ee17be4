#pragma once
// The whole steering vocabulary. Each of these headers also stands alone.

#include <tropism/behaviors/boids.hpp>
#include <tropism/behaviors/steering/bounce_off.hpp>
#include <tropism/behaviors/steering/brain.hpp>
#include <tropism/behaviors/steering/flow.hpp>
#include <tropism/behaviors/steering/follow_path.hpp>
#include <tropism/behaviors/steering/forces.hpp>
#include <tropism/behaviors/steering/hug_wall.hpp>
#include <tropism/behaviors/steering/obstacles.hpp>
#include <tropism/behaviors/steering/stay_inside.hpp>
#include <tropism/behaviors/steering/stay_on.hpp>
#include <tropism/behaviors/steering/targets.hpp>
#include <tropism/behaviors/steering/trails.hpp>
#include <tropism/behaviors/steering/turtle.hpp>
#include <tropism/behaviors/steering/walls.hpp>
#include <tropism/behaviors/steering/wander.hpp>
