// Each of a million sites, those at the edges too, sums the cells beside it. The plain loop indexes
// a flat array with a border round it, so it tests nothing. Each pair must agree.

#include <tropism/space/cell_field.hpp>

#include "support/table.hpp"

namespace tp = tropism;

namespace {

constexpr int rounds = 5;

template <int Dim>
struct Plot {
  tp::CellField<int, Dim> field;
  std::vector<tp::Site<Dim>> sites;
  std::vector<int> sums;

  explicit Plot(const tp::LatticeShape<Dim>& shape) : field(shape), sums(shape.cell_count()) {
    tp::Random random(1);
    for (int& value : field.values()) value = random.below(100);
    for (std::size_t i = 0; i < shape.cell_count(); ++i) sites.push_back(shape.site_of(i));
  }
};

template <int Dim>
[[gnu::noinline]] void sum_within(Plot<Dim>& plot) {
  for (std::size_t i = 0; i < plot.sites.size(); ++i) {
    int sum = 0;
    plot.field.shape().for_each_within(
        plot.sites[i], 1, [&](const tp::Site<Dim>& other) { sum += plot.field[other]; });
    plot.sums[i] = sum;
  }
}

/// `side` counts the border.
template <int Dim, bool Hexagonal>
[[gnu::noinline]] void sum_directly(Plot<Dim>& plot, const int* bordered, std::ptrdiff_t side) {
  for (std::size_t i = 0; i < plot.sites.size(); ++i) {
    const tp::Site<Dim>& site = plot.sites[i];
    const std::ptrdiff_t layer = Dim == 3 ? site[Dim - 1] + 1 : 0;
    const int* const own = bordered + (layer * side + site[1] + 1) * side + site[0] + 1;
    int sum = 0;
    if constexpr (Hexagonal) {
      const int* const left = own + (site[1] & 1) - 1;
      sum = own[-1] + own[1] + left[-side] + left[1 - side] + left[side] + left[1 + side];
    } else {
      for (int z = 2 - Dim; z <= Dim - 2; ++z)
        for (int y = -1; y <= 1; ++y)
          for (int x = -1; x <= 1; ++x)
            if (x != 0 || y != 0 || z != 0) sum += own[(z * side + y) * side + x];
    }
    plot.sums[i] = sum;
  }
}

template <int Dim>
double our_seconds(const tp::LatticeShape<Dim>& shape) {
  Plot<Dim> plot(shape);
  return bench::seconds_of([&] {
    for (int round = 0; round < rounds; ++round) sum_within(plot);
  });
}

template <int Dim, bool Hexagonal>
double plain_seconds(const tp::LatticeShape<Dim>& shape) {
  Plot<Dim> plot(shape);
  const int inner = shape.size()[0], side = inner + 2;
  std::vector<int> bordered;
  for (int cell = 0; cell < side * side * (Dim == 3 ? side : 1); ++cell) {
    tp::Site<Dim> site;
    for (int axis = 0, rest = cell; axis < Dim; ++axis, rest /= side)
      site[axis] = shape.wraps() ? (rest % side - 1 + inner) % inner : rest % side - 1;
    bordered.push_back(shape.contains(site) ? plot.field[site] : 0);
  }
  const double seconds = bench::seconds_of([&] {
    for (int round = 0; round < rounds; ++round)
      sum_directly<Dim, Hexagonal>(plot, bordered.data(), side);
  });
  const std::vector<int> plain = plot.sums;
  sum_within(plot);
  bench::check(plot.sums == plain, "for_each_within differs from direct indexing");
  return seconds;
}

template <int Dim, bool Hexagonal = false>
void compare(const std::string& label, const std::string& name,
             const tp::LatticeShape<Dim>& shape) {
  bench::measure(name, [shape] { return our_seconds(shape); });
  bench::measure(name + "/plain", [shape] { return plain_seconds<Dim, Hexagonal>(shape); });
  bench::ratio(label, name, name + "/plain", bench::at_most(3));
}

}  // namespace

void bench::declare_benchmarks() {
  compare<2>("for_each_within at radius 1 / direct indexing, on 1000^2 squares", "squares",
             {1000, 1000});
  compare<2>("  on a torus", "squares/torus", {1000, 1000, tp::Edge::periodic});
  compare<2, true>("  on hexagons", "hexagons", tp::LatticeShape<2>::hexagonal(1000, 1000));
  compare<3>("  on 100^3 cubes", "cubes", {100, 100, 100});
  compare<3>("  on a torus of those", "cubes/torus", {100, 100, 100, tp::Edge::periodic});
}
