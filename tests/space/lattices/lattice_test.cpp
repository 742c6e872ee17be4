#include <map>
#include <set>
#include <tropism/space/multi_lattice.hpp>
#include <tropism/space/single_lattice.hpp>

#include "support/helpers.hpp"

namespace lattice_test {

using tp::Edge;
using tp::Reach;
using tp::Site2;

/// By trying every cell, and every image of it across the edges.
template <int Dim>
std::multiset<std::size_t> brute_force(const tp::LatticeShape<Dim>& shape,
                                       const tp::Site<Dim>& site, int radius, Reach reach) {
  std::multiset<std::size_t> found;
  for (std::size_t cell = 0; cell < shape.cell_count(); ++cell) {
    tp::Site<Dim> apart = (shape.site_of(cell) - site).cwiseAbs();
    for (int axis = 0; axis < Dim; ++axis)
      if (shape.edges()[axis] == Edge::periodic)
        apart[axis] = std::min(apart[axis], shape.size()[axis] - apart[axis]);
    const bool inside = reach == Reach::square    ? apart.maxCoeff() <= radius
                        : reach == Reach::diamond ? apart.sum() <= radius
                                                  : apart.squaredNorm() <= radius * radius;
    if (inside && apart.sum() != 0) found.insert(cell);
  }
  return found;
}

template <int Dim>
void check_neighbours(const tp::LatticeShape<Dim>& shape, tp::Random& random) {
  tp::CellField<std::uint8_t, Dim> bytes(shape);
  constexpr std::uint8_t samples[] = {0, 1, 128, 255};
  for (std::uint8_t& byte : bytes.values()) byte = samples[random.below(4)];
  for (int trial = 0; trial < 20; ++trial) {
    const tp::Site<Dim> site = shape.random_site(random);
    const int radius = random.below(6);
    const auto reach = static_cast<Reach>(random.below(3));
    std::multiset<std::size_t> found;
    shape.for_each_within(
        site, radius, [&](const auto& other) { found.insert(shape.index_of(other)); }, reach);
    REQUIRE(found == brute_force(shape, site, radius, reach));

    const std::uint8_t wanted = samples[random.below(4)];
    std::size_t expected = 0;
    for (const std::size_t cell : brute_force(shape, site, radius, Reach::square))
      expected += bytes.values()[cell] == wanted ? 1 : 0;
    REQUIRE(bytes.count_within(site, radius, wanted) == expected);
  }
}

TEST_CASE("Neighbours and their counts are those of brute force") {
  tp::Random random(1);
  for (const Edge edge : {Edge::walled, Edge::periodic}) {
    for (int width = 1; width < 16; ++width) {
      for (const int height : {1, 2, 3, 7, 12}) check_neighbours<2>({width, height, edge}, random);
      check_neighbours<3>({width, 3, 1 + width / 2, edge}, random);
    }
  }
}

TEST_CASE("Each axis has its own edge") {
  tp::Random random(2);
  for (int walls = 0; walls < 8; ++walls) {
    const auto edge = [&](int axis) { return walls >> axis & 1 ? Edge::walled : Edge::periodic; };
    const tp::LatticeShape<3> room(5, 4, 6, {edge(0), edge(1), edge(2)});
    CHECK(room.edges() == tp::Edges(edge(0), edge(1), edge(2)));
    check_neighbours(room, random);
    check_neighbours<2>({7, 5, {edge(0), edge(1)}}, random);
  }
  const tp::LatticeShape<2> tube(5, 4, {Edge::periodic, Edge::walled});
  CHECK(tube.moved({1, 1}, {-2, -2}) == Site2(4, 0));
  CHECK(tube.site_of(tp::Vec2(5.5, 5.5)) == Site2(0, 3));
  CHECK(tube.space().confined(tp::Vec2(5.5, 5.5)) == tp::Vec2(0.5, 4));
}

TEST_CASE("Cells beside a site come in the order of their numbers, until the visitor stops") {
  const tp::LatticeShape<3> room(4, 5, 3);
  for (const Reach reach : {Reach::square, Reach::diamond, Reach::disc}) {
    const auto expected = brute_force<3>(room, {2, 1, 1}, 1, reach);
    for (const std::size_t most : {4U, 99U}) {
      std::vector<std::size_t> found;
      const auto note = [&](const tp::Site3& other) {
        found.push_back(room.index_of(other));
        return found.size() < most;
      };
      room.for_each_within({2, 1, 1}, 1, note, reach);
      REQUIRE(found.size() == std::min(most, expected.size()));
      CHECK(std::equal(found.begin(), found.end(), expected.begin()));
    }
  }
}

TEST_CASE("A search can stop early, and can have any radius") {
  const tp::LatticeShape<2> shape(5, 4, GENERATE(Edge::walled, Edge::periodic));
  int seen = 0;
  shape.for_each_within({2, 2}, 2, [&](const Site2&) { return ++seen < 7; });
  CHECK(seen == 7);
  const int largest = std::numeric_limits<int>::max();
  CHECK(tp::CellField<char>(shape).count_within({4, 3}, largest, 0) == 19);
}

TEST_CASE("moved() wraps or stops") {
  CHECK(tp::LatticeShape<2>(5, 4).moved({1, 1}, {-9, 9}) == Site2(0, 3));
  CHECK(tp::LatticeShape<2>(5, 4, Edge::periodic).moved({1, 1}, {-12, 9}) == Site2(4, 2));
}

template <int Dim>
void check_random_steps(const tp::LatticeShape<Dim>& shape, const tp::Site<Dim>& site) {
  tp::Random random(3);
  const auto expected = brute_force(shape, site, 1, Reach::square);
  std::map<std::size_t, int> hits;
  for (std::size_t i = 0; i < 1000 * expected.size(); ++i)
    ++hits[shape.index_of(shape.random_neighbour(site, random))];
  CHECK(hits.size() == expected.size());
  for (const std::size_t cell : expected) CHECK(std::abs(hits[cell] - 1000) < 130);
}

TEST_CASE("A random neighbour is any of those that exist, equally") {
  for (const Edge edge : {Edge::walled, Edge::periodic})
    for (const Site2& site : {Site2(0, 0), Site2(4, 2), Site2(2, 2)})
      check_random_steps<2>({5, 5, edge}, site);
  check_random_steps<2>({5, 5, {Edge::walled, Edge::periodic}}, {0, 0});
  check_random_steps<3>({4, 4, 4}, {1, 1, 1});
  check_random_steps<3>({4, 4, 4}, {3, 0, 1});
  for (const Site2& size : {Site2(6, 1), Site2(1, 2), Site2(2, 2), Site2(2, 5), Site2(3, 3)})
    for (const Site2& site : {Site2(0, 0), Site2(size / 2)})
      check_random_steps<2>({size[0], size[1], Edge::periodic}, site);
  check_random_steps<3>({4, 2, 1, Edge::periodic}, {3, 1, 0});
  tp::Random random;
  CHECK(tp::LatticeShape<2>(1, 1, Edge::periodic).random_neighbour({0, 0}, random) == Site2(0, 0));
  CHECK(tp::LatticeShape<2>(1, 1).random_neighbour({0, 0}, random) == Site2(0, 0));
  CHECK_THROWS_WITH(tp::LatticeShape<2>(4, 4).random_neighbour({INT32_MIN, INT32_MAX}, random),
                    mentions("outside"));
}

TEST_CASE("Bad shapes and sites are refused") {
  CHECK_THROWS_WITH(tp::LatticeShape<2>(0, 4), mentions("side"));
  CHECK_THROWS_WITH(tp::LatticeShape<3>(2000, 2000, 2000), mentions("number of cells"));
  CHECK_THROWS_WITH(tp::LatticeShape<2>(4, 4, Edge::unbounded), mentions("walled or periodic"));
  const tp::CellField<char> field({9, 3});
  CHECK_THROWS_WITH(field[Site2(-1, 2)], "site (-1, 2) is outside a lattice of 9 x 3");
  CHECK_THROWS_WITH(field.count_within({1, 3}, 1, 0), mentions("outside"));
  CHECK_THROWS_WITH(field.count_within({1, 1}, -1, 0), mentions("radius"));
  CHECK_THROWS_WITH(tp::CellField<char>()[Site2(0, 0)], mentions("0 x 0"));
}

TEST_CASE("A single lattice agrees with a map through random changes") {
  tp::SingleLattice<int> lattice({5, 4});
  const auto& shape = lattice.shape();
  std::map<std::size_t, int> expected;
  tp::Random random(2);
  for (int turn = 1; turn < 3000; ++turn) {
    const Site2 site = shape.random_site(random);
    const Site2 other = shape.random_site(random);
    const std::size_t cell = shape.index_of(site);
    const auto follow = [&](const Site2& to) {
      const int occupant = expected.extract(cell).mapped();
      REQUIRE(expected.emplace(shape.index_of(to), occupant).second);
    };
    const int action = random.below(turn < 1500 ? 9 : 3);
    if (!expected.contains(cell)) {
      lattice.add(site, expected[cell] = turn);
    } else if (action == 0) {
      REQUIRE(lattice.remove(site) == expected.extract(cell).mapped());
    } else if (action == 1) {
      const bool is_free = !expected.contains(shape.index_of(other));
      REQUIRE(lattice.move(site, other) == is_free);
      if (is_free) follow(other);
    } else {
      follow(lattice.move_to_random_empty(site, random));
    }
    REQUIRE(lattice.count() == expected.size());
    std::map<std::size_t, int> found;
    if (!lattice.is_empty(site)) found[cell] = lattice[site];
    lattice.for_each_within(site, 9,
                            [&](const Site2& at, int one) { found[shape.index_of(at)] = one; });
    REQUIRE(found == expected);
    if (turn % 100 == 0) REQUIRE_NOTHROW(lattice.loaded());
  }
}

TEST_CASE("A random empty cell is any of them, equally, until there is none") {
  tp::SingleLattice<int> lattice({10, 10});
  tp::Random random(4);
  for (int i = 0; i < 96; ++i) lattice.add_at_random(1, random);
  std::map<std::size_t, int> hits;
  for (int i = 0; i < 4000; ++i) ++hits[lattice.shape().index_of(*lattice.random_empty(random))];
  REQUIRE(hits.size() == 4);
  for (const auto& [cell, count] : hits) {
    CHECK(std::abs(count - 1000) < 100);
    lattice.add(lattice.shape().site_of(cell), 2);
  }
  CHECK_FALSE(lattice.random_empty(random));
  CHECK(lattice.move_to_random_empty({3, 4}, random) == Site2(3, 4));
  CHECK_THROWS_WITH(lattice.add_at_random(1, random), mentions("the lattice is full"));
  CHECK_THROWS_WITH(lattice.add({3, 4}, 1), "site (3, 4) is already occupied");
  lattice.remove({3, 4});
  CHECK(lattice.remove({3, 4}) == 0);
  CHECK(lattice.count_empty() == 1);
  CHECK_THROWS_WITH(lattice.add({3, 4}, 0), mentions("nobody"));
  CHECK_THROWS_WITH(lattice.move({3, 4}, {0, 0}), mentions("is empty"));
}

TEST_CASE("A multi lattice agrees with a set through random changes") {
  tp::MultiLattice<int> lattice({4, 3, Edge::periodic});
  const auto& shape = lattice.shape();
  std::multiset<std::pair<std::size_t, int>> expected;
  tp::Random random(5);
  for (int turn = 1; turn < 4000; ++turn) {
    const Site2 site = shape.random_site(random);
    const Site2 other = shape.random_site(random);
    const int occupant = random.below(3);
    const std::size_t cell = shape.index_of(site);
    const auto erase = [&](int one) { return !expected.extract({cell, one}).empty(); };
    const int action = random.below(6);
    if (action < 2) {
      lattice.add(site, occupant);
      expected.emplace(cell, occupant);
    } else if (action == 2) {
      REQUIRE(lattice.remove(site, occupant) == erase(occupant));
    } else if (action == 3) {
      const bool was_there = erase(occupant);
      REQUIRE(lattice.move(site, other, occupant) == was_there);
      if (was_there) expected.emplace(shape.index_of(other), occupant);
    } else if (action == 4) {
      const std::optional<int> taken = lattice.take_random(site, random);
      REQUIRE((taken ? erase(*taken) : lattice.count(site) == 0));
    } else {
      std::set<std::size_t> occupied;
      for (const auto& entry : expected) occupied.insert(entry.first);
      const auto empty = lattice.random_empty(random);
      REQUIRE((empty ? !occupied.contains(shape.index_of(*empty)) : occupied.size() == 12));
    }
    if (turn % 50 == 0) REQUIRE_NOTHROW(lattice.loaded());
    if (turn % 700 == 0) {
      lattice.clear();
      expected.clear();
    }
    std::multiset<std::pair<std::size_t, int>> found;
    lattice.for_each_within(
        site, 2, [&](const Site2& at, int one) { found.emplace(shape.index_of(at), one); });
    REQUIRE(found == expected);
    REQUIRE(lattice.count() == expected.size());
  }
}

TEST_CASE("take_random() favours nobody") {
  tp::MultiLattice<int> lattice({1, 1});
  tp::Random random(6);
  int hits[3] = {};
  for (int i = 0; i < 3000; ++i) {
    lattice.clear();
    for (const int occupant : {0, 1, 2}) lattice.add({0, 0}, occupant);
    ++hits[*lattice.take_random({0, 0}, random)];
  }
  for (const int count : hits) CHECK(std::abs(count - 1000) < 100);
}

/// Changes the lists of cell or node numbers, as a damaged file would.
struct Tamper {
  std::uint32_t number;

  template <class T>
  void operator()(std::string_view, T& value) const {
    if constexpr (std::is_same_v<T, std::vector<std::uint32_t>>) {
      if (!value.empty()) value.back() = number;
    } else if constexpr (requires { value.fields(*this); }) {
      value.fields(*this);
    }
  }
};

TEST_CASE("Loading refuses a lattice whose parts disagree") {
  const Tamper tamper{GENERATE(1U, 99U)};
  tp::SingleLattice<int> single({3, 3});
  single.add({1, 0}, 7);
  single.fields(tamper);
  CHECK_THROWS_WITH(single.loaded(), mentions("empty cells"));

  tp::MultiLattice<int> multi({3, 3});
  multi.add({1, 0}, 7);
  multi.fields(tamper);
  CHECK_THROWS_WITH(multi.loaded(), mentions("tangled"));
}

TEST_CASE("A point belongs to the site whose box holds it, across an edge or at the wall") {
  const tp::LatticeShape<2> walled(4, 3), wrapped(4, 3, Edge::periodic);
  for (std::size_t cell = 0; cell < walled.cell_count(); ++cell) {
    const Site2 site = walled.site_of(cell);
    CHECK(walled.site_of(tp::box_of(site).low) == site);
    CHECK(wrapped.site_of(tp::centre_of(site) + tp::Vec2(-8, 3e12)) == site);
  }
  CHECK(walled.site_of(tp::Vec2(-1e300, 3)) == Site2(0, 2));
  CHECK(wrapped.site_of(tp::Vec2f(-1e-30F, 3)) == Site2(3, 0));
  CHECK(tp::LatticeShape<3>(2, 2, 2).site_of(tp::Vec3(1.5, -1, 9)) == tp::Site3(1, 0, 1));
  CHECK_THROWS_WITH(wrapped.site_of(tp::Vec2(std::nan(""), 0)), mentions("finite"));
  CHECK_THROWS_WITH(tp::LatticeShape<2>().site_of(tp::Vec2(0, 0)), mentions("side"));
}

}  // namespace lattice_test
