#include <tropism/space/multi_lattice.hpp>
#include <tropism/space/single_lattice.hpp>

#include "use.hpp"

namespace api {

inline void spaces(const tp::Vec2& point, const tp::Box2& box) {
  const tp::Axis axis{.edge = tp::Edge::unbounded, .low = 0, .high = 1};
  const tp::Space space{.x = tp::walled(0, 1), .y = tp::periodic(0, 1), .z = axis};
  are<double>(axis.confined(2.0), axis.shortest(2.0), space[0].low);
  are<tp::Vec2>(space.confined(point), space.offset(point, point));
  are<bool>(space.meet(box, box), axis.edge == tp::Edge::walled, axis.edge == tp::Edge::periodic);
  check(space, tp::torus(1, 1), tp::torus(1, 1, 1), tp::tank(1, 1), tp::tank(1, 1, 1));
}

inline void kernels() {
  using tp::Kernel;
  for (const Kernel kernel : {Kernel::best, Kernel::scalar, Kernel::vector128, Kernel::avx2,
                              Kernel::avx512, tp::best_kernel()})
    if (tp::is_available(kernel)) are<const char*>(tp::name_of(kernel));
}

template <class Source>
void neighbours(const tp::Neighbours<Source>& found) {
  for (const auto& [other, offset, distance2] : found) use(other, offset, distance2);
  const tp::Neighbour<std::uint32_t, 2, double> first = found[0];
  use(first.other, first.offset, first.distance2, found.begin() == found.end(), found.indices()[0]);
  use(found.any(), found.count(), found.nearest().has_value());
  are<tp::Vec2>(found.centre(), found.separation());
  found.for_each([](std::uint32_t, const tp::Vec2&, double) { return false; });
  use(found.nearest(3).ahead({1, 0}, 1).in_creation_order().where(
      [](auto, const auto&, double) { return true; }));
  if constexpr (requires { found[0].other.velocity; })
    use(found.mean_velocity());  // as in core_test.cpp
}

/// Neighbours::sum() and what its terms can use.
inline void sums(const tp::SpatialHash<tp::Vec3>::Found& found, const tp::Vec3& own) {
  const auto [number, vector, count, pair, array] = found.sum(
      [](std::uint32_t other, auto offset, auto distance2, auto given, auto scale, auto flag,
         auto list) {
        const tp::Vec3 theirs(other, 0, 0);
        const auto holds =
            ((distance2 < 1 && distance2 >= scale) || !(offset.x() == list[0])) && flag;
        const auto size = tp::dot(offset, given) + tp::dot(theirs, offset) -
                          tp::length(offset) * tp::squared_length(given);
        return tp::terms(
            tp::only_if(holds, max(min(sqrt(abs(-size)), 1), offset[2]) / offset.y()),
            tp::only_if(holds, theirs) + (theirs - offset) / scale - theirs * scale + 2 * -offset,
            holds, tp::terms(true, other), std::array{offset.z(), tp::only_if(other > 1, size)});
      },
      own, 2, true, std::array{1.0, 2.0});
  const auto& [everyone, sum_of_others] = pair;
  are<double>(number, sum_of_others, array[1]);
  are<tp::Vec3>(vector);
  are<std::size_t>(count, everyone);
}

inline auto more_terms(const tp::SpatialHash<tp::Vec2>::Found& found) {
  return found.sum([](auto, auto offset, auto distance2) {
    auto turned = decltype(offset)(-offset.y(), 1);
    ((distance2 += 1) -= 2) *= (offset.x() / 3);
    ((turned += tp::unit(offset)) -= tp::Vec2(1, 0)) *= (distance2 /= 2);
    return turned /= 2;
  });
}

inline void hashes(const std::vector<tp::Vec2>& points, const std::vector<tp::Box2>& boxes) {
  using Hash = tp::SpatialHash<tp::Vec2>;
  Hash hash(tp::SpatialHashSettings{.cell_size = 2, .space = {}, .kernel = tp::Kernel::best});
  hash.build(points);
  hash.build(points, tp::ThreadPool(2), 2);
  const Hash::Found found = hash.within(points[0], 1);
  neighbours(found);
  use(hash.size(), hash.cell_of(points[0])[1], hash.neighbours_of(0, 1),
      hash.overlapping(boxes[0]));
  const auto visit = [](std::uint32_t, const Hash::Found&) {};
  hash.for_each_neighbourhood(1, visit);
  Hash::Reader reader(hash);
  use(reader.within(points[0], 1), reader.neighbours_of(0, 1), reader.overlapping(boxes[0]));
  reader.for_each_neighbourhood(1, visit, 0, 2);
  tp::SpatialHash<tp::Box2>({}).build(boxes);
}

inline void lattice_shapes(const tp::Site2& site, tp::Random& random) {
  const tp::LatticeShape<2> shape(4, 4, tp::Edge::periodic);
  are<tp::Site3>(tp::LatticeShape<3>(4, 4, 4).size());
  are<tp::Site<2>>(shape.site_of(shape.index_of(site)), shape.site_of(tp::centre_of(site)),
                   shape.moved(site, {1, 0}), shape.random_site(random),
                   shape.random_neighbour(site, random));
  use(shape.wraps(), shape.cell_count(), shape.contains(site), tp::box_of(site).low);
  for (const tp::Reach reach : {tp::Reach::square, tp::Reach::diamond, tp::Reach::disc})
    shape.for_each_within(
        site, 1, [](const tp::Site2&) {}, reach);
  shape.for_each_run(site, 1, [](std::size_t /*first*/, std::size_t /*count*/) {});
}

struct Easel {
  void draw(const tp::Image&) {}
};

inline void cell_fields(const tp::LatticeShape<2>& shape, const tp::Site2& site, Easel& canvas) {
  tp::CellField<float> field(shape, 1);
  field[site] = field.values()[0];
  use(field.shape(), field.count_within(site, 1, 0));
  field.draw(canvas, [](float value) { return tp::Colour(value, 0, 0); });
}

inline void single_lattices(const tp::LatticeShape<2>& shape, const tp::Site2& site,
                            tp::Random& random) {
  tp::SingleLattice<int> lattice(shape);
  lattice.add(site, 1);
  are<tp::Site2>(lattice.add_at_random(1, random), lattice.move_to_random_empty(site, random),
                 *lattice.random_empty(random), lattice.shape().size());
  are<int>(lattice[site], lattice.cells()[site], lattice.remove(site));
  are<std::size_t>(lattice.count(), lattice.count_empty(), lattice.count_within(site, 1, 1));
  are<bool>(lattice.is_empty(site), lattice.move(site, site));
  lattice.for_each_within(
      site, 1, [](const tp::Site2&, int) {}, tp::Reach::disc);
}

inline void multi_lattices(const tp::LatticeShape<2>& shape, const tp::Site2& site,
                           tp::Random& random) {
  tp::MultiLattice<int> lattice(shape);
  lattice.add(site, 1);
  are<bool>(lattice.is_empty(site), lattice.move(site, site, 1), lattice.remove(site, 1),
            lattice.for_each_at(site, [](int) {}));
  use(lattice.shape(), lattice.count(), lattice.count(site), *lattice.take_random(site, random),
      *lattice.random_empty(random));
  lattice.for_each_within(
      site, 1, [](const tp::Site2&, int) {}, tp::Reach::disc);
  lattice.clear();
}

}  // namespace api
