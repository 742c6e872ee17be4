#pragma once

#include <tropism/detail/buffer.hpp>
#include <tropism/geometry/callback.hpp>

namespace tropism::detail {

/// A way to run `tasks` tasks, perhaps at once.
struct Team {
  std::size_t tasks;
  Callback<void(std::size_t count, Callback<void(std::size_t)> task)> run;
};

inline constexpr auto run_in_turn = [](std::size_t count, Callback<void(std::size_t)> task) {
  for (std::size_t i = 0; i < count; ++i) task(i);
};

/// Where part `index` of `parts` equal parts of `count` items begins.
inline Id part_begin(std::size_t count, std::size_t index, std::size_t parts) {
  return static_cast<Id>(std::uint64_t{count} * index / parts);
}

}  // namespace tropism::detail
