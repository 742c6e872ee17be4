// The index as a world keeps it: members that come, move and go one at a time, beside sorted ones.

#include <algorithm>
#include <tropism/space/detail/index.hpp>

#include "support/brute_force.hpp"
#include "support/helpers.hpp"

namespace index_test {

using tp::Box2;
using tp::Vec2;
using tp::detail::CellList;
using tp::detail::Id;
using Ids = std::vector<Id>;

/// The first `sorted` members stay put, and the others are in the tiles or absent.
template <int Dim, class Scalar, bool Sized>
struct Scene {
  using Point = tp::Vec<Dim, Scalar>;
  using Area = tp::Box<Dim, Scalar>;

  tp::detail::Index<Dim, Scalar, Sized> index;
  tp::detail::Searcher<Dim, Scalar> searcher;
  std::vector<Point> points;
  std::vector<Area> boxes;
  std::vector<std::uint64_t> keys;
  Ids slots;
  std::vector<bool> present;

  Scene(Id count, double cell_size, const tp::Space& space)
      : index(cell_size, space, tp::Kernel::best),
        points(count, Point::Zero()),
        boxes(count),
        keys(count),
        slots(count),
        present(count) {
    for (Id id = 0; id < count; ++id) keys[id] = tp::Random(slots[id] = id).bits();
    index.points = {points.data(), sizeof(Point)};
    index.keys = {keys.data(), sizeof(std::uint64_t)};
    index.slot_of_id = {slots.data(), sizeof(Id)};
  }

  void place(Id id, const Point& point, const Point& half) {
    points[id] = point;
    boxes[id] = Sized ? Area{point - half, point + half} : Area{point, point};
    present[id] = true;
  }

  void put(Id id, const Point& point, const Point& half = Point::Zero()) {
    place(id, point, half);
    if constexpr (Sized) {
      index.tiled.put(index.grid, {{point, keys[id], id}, boxes[id]});
    } else {
      index.tiled.put(index.grid, {point, keys[id], id});
    }
  }

  void erase(Id id) {
    index.tiled.erase(id, keys[id]);
    present[id] = false;
  }

  void sort(Id count, double reach) {
    index.sorted.build(index.grid, {index.points, index.keys, 0, count},
                       {1, tp::detail::run_in_turn});
    index.renew_regrids({1, tp::detail::run_in_turn});
    for (Id id = 0; id < count; ++id) index.boxes.push(boxes[id]);
    index.sorted_reach = reach;
  }

  /// By cell and then key.
  Ids brute(Id self, const std::function<bool(Id)>& accept) const {
    Ids ids;
    for (Id id = 0; id < points.size(); ++id)
      if (present[id] && id != self && accept(id)) ids.push_back(id);
    std::sort(ids.begin(), ids.end(), [&](Id a, Id b) {
      const auto first = index.grid.cell_of(points[a]), second = index.grid.cell_of(points[b]);
      return first == second ? keys[a] < keys[b] : first < second;
    });
    return ids;
  }

  Ids within(const Point& centre, Scalar radius, Id self) const {
    return brute(self, [&](Id id) {
      return tp::squared_length(brute_offset(index.grid.space, centre, points[id])) <=
             radius * radius;
    });
  }

  void check(const Point& centre, Scalar radius, const Area& area, Id self) {
    const tp::Space& space = index.grid.space;
    const Ids near = within(centre, radius, self);
    tp::detail::Buffer<Id> found;
    index.within(searcher, centre, radius, self, found);
    REQUIRE(Ids(found.begin(), found.end()) == near);
    REQUIRE(index.any_within(centre, radius, self) == !near.empty());
    index.overlapping(searcher, area, self, found);
    REQUIRE(Ids(found.begin(), found.end()) ==
            brute(self, [&](Id id) { return brute_meets(space, area, boxes[id]); }));
  }

  /// The pages that a search of the tiles reads.
  std::vector<CellList> pages_for(const Area& area) const {
    std::vector<CellList> read;
    index.tiled.visit(index.grid, area, 0, [&](const CellList* pages, std::size_t count) {
      read.insert(read.end(), pages, pages + count);
      return true;
    });
    return read;
  }
};

/// Crowds gather on a few spots and disperse, twice, and boxes have every proportion.
template <int Dim, class Scalar, bool Sized>
void churn(std::uint64_t seed) {
  using Point = tp::Vec<Dim, Scalar>;
  tp::Random random(seed);
  const tp::Space space = random_space(random);
  constexpr Id count = 1200;
  const Id sorted = std::array<Id, 3>{0, 20, 500}[seed % 3];
  Scene<Dim, Scalar, Sized> scene(count, seed % 2 == 0 ? 1 : 0.06, space);
  const auto somewhere = [&](double crowding) -> Point {
    if (!random.chance(crowding)) return space.confined(awkward_point<Dim, Scalar>(random, false));
    return Point::Constant(static_cast<Scalar>(random.chance(0.8) ? 3.5 : 2.75));
  };
  const auto some_half = [&](double most) {
    Point half;
    for (int axis = 0; axis < Dim; ++axis)
      half[axis] = static_cast<Scalar>(most / (1 << random.below(10)));
    return half;
  };
  for (Id id = 0; id < sorted; ++id) scene.place(id, somewhere(0.5), some_half(0.5));
  scene.sort(sorted, Sized ? 0.5 : 0);

  for (int round = 0; round < 48; ++round) {
    const bool gathering = round / 12 % 2 == 0;
    for (int change = 0; change < 300; ++change) {
      const Id id = sorted + random.below(count - sorted);
      if (random.chance(gathering ? 0.05 : 0.7)) {
        scene.erase(id);
      } else {
        scene.put(id, somewhere(gathering ? 0.8 : 0), some_half(random.chance(0.3) ? 16 : 0.02));
      }
    }
    const Id self = random.below(count);
    const Point centre = round % 2 == 0 ? scene.points[self] : somewhere(0);
    const Point half = some_half(16);
    scene.check(centre, static_cast<Scalar>(std::array{0.0, 0.3, 1.0, 9.0}[random.below(4U)]),
                {centre - half, centre + half}, self);
  }
}

TEST_CASE("crowds, thin boxes and departures leave every query equal to brute force") {
  const auto seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{6}));
  CAPTURE(seed);
  churn<2, double, false>(seed);
  churn<2, double, true>(seed + 6);
  churn<3, float, false>(seed + 12);
  churn<3, float, true>(seed + 18);
}

/// Points are searched as they wander, crowd on a spot, stray far and come back. Their coordinates
/// are often multiples of a half, so many lie on the edge of a cell or of a query.
template <int Dim, class Scalar>
void wander(std::uint64_t seed) {
  using Point = tp::Vec<Dim, Scalar>;
  tp::Random random(seed);
  const tp::Space space = random_space(random);
  constexpr Id count = 900;
  Scene<Dim, Scalar, false> scene(count, std::array{1.0, 1.5, 2.3}[seed % 3], space);
  const auto somewhere = [&]() -> Point {
    Point point = random.point_in(tp::Box<Dim, Scalar>{Point::Constant(-7), Point::Constant(7)});
    if (random.chance(0.5)) point = (2 * point).array().round() / 2;
    return space.confined(point);
  };
  const Point spot = somewhere();
  for (Id id = 0; id < count; ++id) scene.put(id, somewhere());

  int windowed = 0;
  for (int round = 0; round < 120; ++round) {
    for (int change = 0; change < 50; ++change) {
      const Id id = random.below(count);
      const Point nudged = scene.points[id] + random.direction<Dim, Scalar>() / 8;
      if (random.chance(0.1)) {
        scene.erase(id);
      } else if (round / 20 == 2 && random.chance(0.5)) {
        scene.put(id, spot);
      } else {
        scene.put(id, random.chance(0.5) ? space.confined(nudged) : somewhere());
      }
    }
    if (round == 20) scene.put(0, space.confined(Point(Point::Constant(1e4))));
    if (round == 35) scene.erase(0);

    const Id self = random.below(count);
    const Point centre = round % 3 == 0 ? scene.points[self] : round % 3 == 1 ? somewhere() : spot;
    const auto radius =
        static_cast<Scalar>(std::array{0.0, 0.5, 1.0, 1.5, 2.5, 40.0}[random.below(6U)]);
    const auto& grid = scene.index.grid;
    const double reach = grid.widened(radius);
    const Ids expected = scene.within(centre, radius, self);
    const auto* const window = scene.index.tiled.ask_for_window();
    for (const tp::Kernel kernel : {tp::Kernel::scalar, tp::best_kernel()}) {
      tp::detail::Buffer<Id> found;
      if (window == nullptr ||
          !tp::detail::WindowSearch(*window, grid, centre)
               .add_within(kernel, radius, reach, grid.near_seam(centre, reach), self, found))
        continue;
      REQUIRE(Ids(found.begin(), found.end()) == expected);
      ++windowed;
    }
    if (round % 8 == 0) scene.check(centre, radius, {centre, centre}, self);
  }
  CHECK(windowed > 40);
}

TEST_CASE("the window on the tiles finds what brute force does, with any kernel") {
  const auto seed = GENERATE(range(std::uint64_t{0}, std::uint64_t{9}));
  CAPTURE(seed);
  wander<2, double>(seed);
  wander<3, float>(seed + 12);
}

TEST_CASE("a window opens only when asked for, and never over empty or distant space") {
  const auto opens = [](const Vec2& corner, double spacing, bool asks) {
    Scene<2, double, false> scene(400, 1, {});
    for (Id id = 0; id < 1200; ++id) {
      scene.put(id % 400, corner + spacing * Vec2(id % 20, id / 20 % 20));
      if (asks) scene.index.tiled.ask_for_window();
    }
    return scene.index.tiled.ask_for_window() != nullptr;
  };
  CHECK(opens({-1e6, 1e6}, 2, true));
  CHECK(!opens({0, 0}, 2, false));
  CHECK(!opens({0, 0}, 10, true));
  CHECK(!opens({1e15, 0}, 2, true));
}

TEST_CASE("any_within looks past a crowd that is out of range") {
  for (const Id sorted : {0U, 400U, 401U}) {
    Scene<2, double, false> scene(401, 1, {});
    for (Id id = 0; id < 401; ++id) {
      const Vec2 point = id < 400 ? Vec2(-0.9, -0.9) : Vec2(1.1, 0.5);
      id < sorted ? scene.place(id, point, {0, 0}) : scene.put(id, point);
    }
    scene.sort(sorted, 0);
    CHECK(scene.index.any_within({0.5, 0.5}, 1, tp::detail::no_id));
    CHECK(!scene.index.any_within({0.5, 0.5}, 1, 400));
  }
}

TEST_CASE("a crowd is kept in short pages, even if its keys are equal") {
  Scene<2, double, false> scene(2000, 1, {});
  for (Id id = 0; id < 2000; ++id) {
    scene.keys[id] = id % 3;
    scene.put(id, {0.5, 0.5});
  }
  for (Id id = 0; id < 2000; id += 2) scene.erase(id);
  Ids left, expected;
  for (const CellList page : scene.pages_for({{0, 0}, {1, 1}})) {
    CHECK(page.size <= 128);
    for (Id i = 0; i < page.size; ++i)
      left.push_back(scene.index.tiled.entries()[page.begin + i].id);
  }
  for (const Id first : {3U, 1U, 5U})
    for (Id id = first; id < 2000; id += 6) expected.push_back(id);
  CHECK(left == expected);
}

TEST_CASE("a search among long thin boxes reads only those beside it") {
  for (const int along : {0, 1}) {
    Scene<2, double, true> scene(2000, 1, {});
    for (Id id = 0; id < 2000; ++id)
      scene.put(id, Vec2::Unit(1 - along) * id, Vec2::Unit(along) * 1000);
    std::size_t read = 0;
    for (const CellList page : scene.pages_for(scene.boxes[700])) read += page.size;
    CHECK((read >= 1 && read <= 32));
  }
}

}  // namespace index_test
