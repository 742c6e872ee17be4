#include <tropism/physics/network_layout.hpp>

#include "use.hpp"

namespace api {

inline void draws_links(const auto& member, auto& canvas) {
  tp::draw_links(member, canvas);
  tp::draw_links(member, canvas, tp::Style());
}

inline void networks_are_laid_out(const tp::EdgeList& list) {
  are<std::vector<tp::Vec2>>(tp::lay_out(list), tp::lay_out<2>(list, 10));
}

}  // namespace api
