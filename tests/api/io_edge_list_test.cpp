#include <tropism/io/edge_list.hpp>

#include "use.hpp"

namespace api {

inline void edge_list_files() {
  const tp::EdgeListSettings settings{.separator = ';',
                                      .decimal_mark = ',',
                                      .columns = {"source", "target"},
                                      .has_header = true,
                                      .is_directed = false,
                                      .max_bytes = 1000,
                                      .note = [](const std::string& /*note*/) {}};
  settings.validate();
  are<tp::EdgeList>(tp::read_edge_list("a.edges"), tp::read_edge_list("a.csv", settings));
  are<tp::TableContents>(tp::contents_of_table("a.txt"), tp::contents_of_table("a.csv", settings),
                         tp::TableContents::links, tp::TableContents::links_or_points,
                         tp::TableContents::other);
  tp::write_edge_list("a.csv", tp::EdgeList{});
}

}  // namespace api
