#include <tropism/space/edge_list.hpp>

#include "use.hpp"

namespace api {

inline void edge_lists(tp::Random& random) {
  const tp::EdgeList::Entry entry{.from = 0, .to = 1, .weight = 2};
  const tp::EdgeList list{
      .node_count = 2, .links = {entry, {1, 0}}, .names = {"a", "b"}, .is_directed = true};
  check(list);
  are<bool>(list == tp::EdgeList{}, entry == list.links[0]);
  are<tp::EdgeList>(tp::erdos_renyi(100, 4.5, random), tp::watts_strogatz(100, 10, 0.1, random),
                    tp::barabasi_albert(100, 3, random));
}

}  // namespace api
