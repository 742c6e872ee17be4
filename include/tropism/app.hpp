#pragma once
// A model or a drawing as a program. Link tropism::app. See docs/programs.md.

#include <tropism/app/app.hpp>
#include <tropism/app/still.hpp>
