#include <functional>
#include <tropism/core/sums.hpp>

#include "ant.hpp"

namespace api {

struct Nest;
struct Scout;

/// What an Around, a Step and a Turn all offer.
void read(const auto& context) {
  are<std::uint64_t>(context.now(), context.age(), context.world_settings().seed);
  use(context.space().x, context.settings().radius, context.settings(tp::kind<Ant>).radius);
  are<int>(context.shared(), context.shared(tp::kind<Ant>));
}

/// What an Around and a Turn offer.
void look(const auto& context, const tp::Box2& area) {
  const auto view = context.at(area.low);
  use(view.within(tp::kind<Ant>, 1).mean_velocity(), view.any_within(tp::kind<Ant>, 1),
      view.overlapping(tp::kind<Ant>, area));
  use(context.all(), context.all(tp::kind<Ant>), context.find(tp::Handle<Ant>{}));
}

struct Scout : tp::IAgent<Scout> {
  using Settings = Ant::Settings;
  using Shared = int;
  Vec position = Vec::Zero();

  template <class... Hidden>
  void interact(const tp::Around<Hidden...>& around) const {
    read(around);
    look(around, {});
    use(around.within(1), around.any_within(1), around.overlapping({}),
        around.at(position).within(1), around.only(tp::kind<Nest>));
    use(around.within(tp::kind<Ant>, 1), around.any_within(tp::kind<Ant>, 1),
        around.overlapping(tp::kind<Ant>, {}));
  }

  template <class... Hidden>
  void update(tp::Step<Hidden...>& step) {
    read(step);
    step.draw(position, step.random().colour());
    step.spawn(Ant{});
    step.request([](auto& turn) { turn.shared() += 1; });
    step.wake(handle());
    step.wake(tp::Box2{});
    step.wake(tp::kind<Ant>, {});
    step.settle();
    step.remove(tp::Handle<Ant>{});
    step.remove();
  }

  template <class... Hidden>
  void show(tp::Canvas<Hidden...>& canvas) const {
    canvas.draw(position, {tp::Colour(0, 0, 0), 2});
    use(canvas.now(), canvas.space(), canvas.settings(), canvas.shared(tp::kind<Ant>),
        canvas.find(handle()));
  }
};

struct Nest : tp::IDynamics<Nest> {
  using Settings = Ant::Settings;
  using Shared = int;
  static constexpr tp::Order order = tp::Order::shuffled;
  double food = 0;

  template <class... Hidden>
  void interact(tp::Turn<Hidden...>& turn) {
    read(turn);
    look(turn, {});
    const tp::Handle<Ant> child = turn.spawn(Ant{});
    turn.edit(*turn.edit(child)).energy = turn.only(tp::kind<Nest>).food;
    turn.shared() += turn.random().below(2);
    turn.draw(tp::Box2{});
    turn.request([](auto&) {});
    turn.parallel_for(10, [](std::size_t /*begin*/, std::size_t /*end*/) {});
    turn.wake(child);
    turn.wake(tp::kind<Ant>, {});
    turn.settle();
    if (turn.remove(child)) turn.remove();
    are<std::uint64_t>(key(), serial(), birth_step(), handle().index);
    are<bool>(is_removed(), is_settled(), order == tp::Order::creation);
  }
};

using Colony = tp::World<Ant, Scout, Nest>;

inline tp::WorldSettings world_settings() {
  tp::ThreadPool pool(tp::hardware_threads());
  const tp::Executor executor = [&pool](std::size_t count, tp::Task task) { pool(count, task); };
  use(tp::is_reproducible());
  return {.cell_size = 1,
          .space = {},
          .seed = 1,
          .rng = tp::Rng::counter,
          .threads = pool.size(),
          .executor = executor,
          .grain = 0,
          .kernel = tp::Kernel::best,
          .max_population = 10};
}

inline void worlds(const tp::Box2& area) {
  tp::World<Ant, Scout, Nest> world(world_settings(), Ant::Settings{}, 5);
  constexpr tp::KindTag<Ant> ants = tp::kind<Ant>;
  const tp::Handle<Ant> ant = world.add(Ant{});
  use(ant.index, ant.generation, static_cast<bool>(ant), ant == tp::Handle<Ant>{});
  world.step();
  world.run(1);
  are<std::uint64_t>(world.run(1, [](Colony&) { return false; }), world.now(), world.hash(),
                     world.random().bits());
  are<std::size_t>(world.count(), world.count(ants), world.count_awake(), world.mark_count(),
                   world.storage(ants).size());
  world.settings().radius = world.shared(ants) = 1;
  use(world.world_settings(), world.space(), world.at(Colony::Vec::Zero()).within(1),
      Colony::kind_name(0));
  are<Ant>(*world.find(ant), world.edit(*world.edit(ant)));
  world.only(tp::kind<Nest>).food = 1;
  const tp::Members<Ant> members = world.all(ants);
  use(members.count(), members.begin()->energy, members.begin() == members.end());
  world.wake(ant);
  world.wake(area);
  world.wake(ants, area);
  world.remove(ant);
  world.parallel_for(10, [](std::size_t, std::size_t) {});
  world.for_each_figure([](const tp::Figure&, const tp::FigureOrigin&) {});
  world.clear_marks();
}

inline void sums(Colony& world) {
  tp::ExactSum sum = tp::sum_of(world, tp::kind<Ant>, &Ant::energy);
  sum += 1.5;
  sum += tp::ExactSum();
  are<double>(sum.value(), sum.mean(), sum.count());
}

inline void scenes(const Colony& world) {
  tp::Drawing drawing;
  drawing.draw(tp::Vec2(0, 0), tp::Colour(0, 0, 0));
  are<std::uint64_t>(drawing.size(), drawing.hash());
  are<tp::Scene>(drawing, world);
  const auto list = [](std::string_view /*name*/, const tp::FieldValue& value) {
    using Type = tp::FieldValue::Type;
    use(value.type == Type::real, Type::single, Type::integer, Type::natural, Type::text);
    use(value.real, value.bits, value.text);
  };
  const auto visit = [&](const tp::Figure&, const tp::FigureOrigin& origin) {
    use(origin.kind, origin.key, origin.step, origin.is_mark, origin.has_acted, (*origin.digest)());
    (*origin.values)(tp::FieldSink(list));
  };
  drawing.for_each_figure(visit);
  const tp::Scene scene = world;
  scene.for_each(tp::Scene::Visitor(visit));
  use(scene.kind_name(0), scene.space(), scene.now(), scene.population());
}

inline void censuses(const Colony& world, const tp::Scene& scene) {  // of a World
  const auto visit = [](const tp::FigureOrigin&) {};
  world.for_each_shapeless(visit);
  scene.for_each_shapeless(tp::Scene::MemberVisitor(visit));
  const tp::KindCount ants = world.kind_counts()[0];
  use(ants.count, ants.is_agent, scene.kind_counts().size());
}

inline void member_pointers(Colony& world) {  // of a World
  std::uint64_t (Colony::*const now)() const = &Colony::now;
  const auto run = static_cast<void (Colony::*)(std::uint64_t)>(&Colony::run);
  const auto space = &Colony::space;
  (world.*run)((world.*now)());
  are<tp::Space>((world.*space)(), std::invoke(&Colony::world_settings, world).space);
  use(std::mem_fn(&Colony::random)(&world), std::function<std::uint64_t(Colony&)>(&Colony::now));
}

}  // namespace api
