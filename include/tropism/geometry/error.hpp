#pragma once

#include <stdexcept>

namespace tropism {

/// What the library throws for a bad setting, position or file. The message names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A program built without exceptions defines this, and it is called in place of each throw, on
/// whichever thread met the error. With exceptions it is not used.
[[noreturn]] void on_error(const Error& error);

}  // namespace tropism
