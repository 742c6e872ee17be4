#pragma once

#include <stdexcept>

namespace tropism {

/// What the library throws for a bad setting, position or file. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace tropism
