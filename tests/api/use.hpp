#pragma once
// These files use every public name as a program would. A release that needs one of their lines
// changed has broken users' code, so only add to them. Their functions are inline and never called:
// the compiler checks them and generates nothing.

#include <tropism/tropism.hpp>

namespace tp = tropism;

namespace api {

template <class... Values>
void use(const Values&...) {}

/// Each value must go on converting to a T.
template <class T, std::convertible_to<T>... Values>
void are(const Values&...) {}

/// For settings and policies, which can be checked and saved.
template <class... Parts>
void check(Parts... parts) {
  const auto field = [](const auto& /*name*/, auto& /*member*/) {};
  (parts.validate(), ...);
  (parts.fields(field), ...);
}

}  // namespace api
