#pragma once

#include <type_traits>
#include <utility>

namespace tropism {

template <class Signature>
class Callback;

/// A reference to a callable. It owns nothing, so the callable must outlive it.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
 public:
  template <class Function>
  requires(!std::is_same_v<Function, Callback> &&
           std::is_invocable_r_v<Result, const Function&, Arguments...>)
      Callback(const Function& function)
      : target_(&function), call_(&call<Function>) {}

  Result operator()(Arguments... arguments) const {
    return call_(target_, std::forward<Arguments>(arguments)...);
  }

 private:
  template <class Function>
  static Result call(const void* target, Arguments... arguments) {
    return (*static_cast<const Function*>(target))(std::forward<Arguments>(arguments)...);
  }

  const void* target_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace tropism
