#pragma once
// Shapes, pairs, contact events and responses. See docs/collisions.md.

#include <tropism/physics/contacts.hpp>
#include <tropism/physics/draw_shape.hpp>
#include <tropism/physics/responses.hpp>
#include <tropism/physics/touching.hpp>
