#pragma once
// What must hold for any bytes given to the CSV readers: they are refused in one line, or else
// every point is finite, and there are no more of them than lines.

#include <stdexcept>
#include <tropism/io/read_csv.hpp>

namespace fuzz_tables {

struct Specimen : tropism::IAgent<Specimen, 3, float> {
  Vec position = Vec::Zero(), velocity = Vec::Zero();
  std::optional<double> radius = {};
  std::int8_t age = 0;
  bool is_ripe = false;
  std::string name = {};
  std::vector<int> history = {};

  void fields(auto& field) {
    field("position", position);
    field("velocity", velocity);
    field("radius", radius);
    field("age", age);
    field("ripe", is_ripe);
    field("name", name);
    field("history", history);
  }
};

inline void expect(bool condition, const char* what) {
  if (!condition) throw std::logic_error(what);
}

inline void expect_plain(std::string_view message) {
  expect(!message.empty() && message.size() < 4000, "a message is empty or too long");
  for (const char c : message) expect(c >= ' ' && c <= '~', "a message is not plain text");
}

/// Returns whether `text` was a table of points.
inline bool check(const std::string& text) {
  const tropism::CsvSettings settings{.note = expect_plain};
  const auto lines = static_cast<std::size_t>(
      1 + std::count_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; }));
  try {
    const auto agents = tropism::detail::members_in_table(text, "a.csv", settings, Specimen{});
    expect(agents.size() <= lines, "there are more agents than lines");
    for (const Specimen& agent : agents) expect(agent.position.allFinite(), "an agent is nowhere");
  } catch (const tropism::Error& error) {
    expect_plain(error.what());
  }
  try {
    tropism::detail::Table table = tropism::detail::table_of_points(text, "a.csv", settings);
    const auto points = tropism::detail::points_in_table<3, double>(table);
    expect(points.size() <= lines, "there are more points than lines");
    for (const tropism::Vec3& point : points) expect(point.allFinite(), "a point is not finite");
    return true;
  } catch (const tropism::Error& error) {
    expect_plain(error.what());
    return false;
  }
}

}  // namespace fuzz_tables
