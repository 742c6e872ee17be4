#include <tropism/io/read_csv.hpp>

#include "use.hpp"

namespace api_csv {

struct Tree : tp::IAgent<Tree> {
  tp::Vec2 position = tp::Vec2::Zero();
};

inline void read_tables() {
  const tp::CsvSettings settings{.separator = ';',
                                 .decimal_mark = ',',
                                 .columns = {"id", "east", "north"},
                                 .coordinates = {"east", "north"},
                                 .unit = 1000,
                                 .kind = "Tree",
                                 .max_bytes = 1000,
                                 .note = [](const std::string&) {}};
  settings.validate();
  api::are<int>(tp::dimension_of_points("a.csv"), tp::dimension_of_points("a.csv", settings));
  api::are<std::vector<tp::Vec2>>(tp::read_points("a.csv"));
  api::are<std::vector<tp::Vec3f>>(tp::read_points<3, float>("a.csv", settings));
  api::are<std::vector<Tree>>(tp::read_agents<Tree>("a.csv"),
                              tp::read_agents("a.csv", settings, Tree{}));
}

}  // namespace api_csv
