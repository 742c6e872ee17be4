#include <tropism/space/cell_field.hpp>
#include <tropism/space/field.hpp>

#include "use.hpp"

namespace api {

struct Deposited {
  tp::Field<2> signal;
  tp::CellField<float> scent;
};

/// With a Step, and then with a Turn.
struct Depositor : tp::IAgent<Depositor> {
  using Shared = Deposited;
  tp::Vec2 position;

  void interact(const auto&) const {}
  void update(auto& step) {
    lay(step);
    step.request([this](auto& turn) { this->lay(turn); });
  }
  void lay(auto& context) const {
    context.deposit(context.shared().signal, position, -0.5);
    context.deposit(context.shared().signal, tp::Field<2>::Cell{1, 2}, 1);
    context.deposit(context.shared().scent, position + position, 1.0F);
    context.deposit(context.shared().scent, tp::Site2(1, 2), 1);
  }
};

inline void deposits(tp::World<Depositor>& world) { world.step(); }

}  // namespace api
