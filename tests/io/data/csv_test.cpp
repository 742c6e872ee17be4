#include <tropism/io/csv.hpp>
#include <tropism/io/datum.hpp>

#include "walker.hpp"

namespace csv_test {

std::string table_of(const tp::Scene& scene) {
  const ScratchFolder folder;
  tp::write_csv(folder / "a.csv", scene);
  return read_file(folder / "a.csv");
}

template <int Variety>
struct Bank : tp::IDynamics<Bank<Variety>> {
  int money = 0;

  void fields(auto& field) { field("money", money); }
};

/// It has nothing to put in a row.
struct Clock : tp::IDynamics<Clock> {
  void fields(auto&) {}
};

TEST_CASE("CSV has the members that have not stepped, and the dynamics that have no shape") {
  tp::World<Bank<0>, Walker, Bank<1>, Clock> world;
  world.add(Clock{});
  world.add(Bank<0>{.money = 5});
  world.add(Bank<1>{.money = 7});
  world.add(Walker{.position = {1, 2}});
  CHECK(table_of(world) ==
        "x,y,colour,shape,kind,money\n1,2,#1f2933,point,Walker,\n,,,,Bank,5\n,,,,Bank_3,7\n");
}

struct Namesakes {
  void for_each_figure(tp::Scene::Visitor visit) const {
    const auto list = [](tp::FieldSink sink) {
      std::uint64_t number = 0;
      for (const char* name : {"radius", "agent_radius", "v_x", "kind", "v_x"})
        sink(name, {tp::FieldValue::Type::natural, 0, ++number});
    };
    const tp::Callback<void(tp::FieldSink)> values = list;
    const tp::Vec3 centre[] = {{0, 0, 0}};
    for (int i = 0; i < 2; ++i) visit({tp::Form::sphere, 2, centre, 9}, {.values = &values});
  }
};

TEST_CASE("Every field has a column of its own, whatever its name") {
  const std::string row = "0,0,9,#1f2933,sphere,Drawing,1,2,3,4,5\n";
  CHECK(table_of(Namesakes{}) ==
        "x,y,radius,colour,shape,kind,"
        "agent_agent_radius,agent_radius,v_x,agent_kind,agent_v_x\n" +
            row + row);
}

TEST_CASE("A formula is disarmed behind any blanks") {
  for (const std::string text : {"=1", "\n=1", " \n +1", "\r\n@a", "\v\f-1", "\tx"})
    CHECK(tp::Datum(text).csv() == "\"'" + text + '"');
  CHECK(tp::Datum("\na=1").csv() == "\"\na=1\"");
}

}  // namespace csv_test
