// Built with other floating-point flags than other_unit_main.cpp. Including the library is enough
// for the linker to be offered this file's copies of its functions.

#include <tropism/geometry/require.hpp>
