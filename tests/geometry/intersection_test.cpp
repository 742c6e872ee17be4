#include <tropism/geometry/exact_intersection.hpp>
#include <tropism/geometry/tolerant_intersection.hpp>

#include "support/helpers.hpp"

namespace intersection_test {

using tp::Meeting;
using tp::Segment2;
using tp::Segment3;
using tp::Vec2;
using tp::Vec3;

double distance_to(const Segment2& segment, const Vec2& point) {
  const Vec2 span = segment.b - segment.a;
  const double along =
      std::clamp(tp::dot(point - segment.a, span) / tp::squared_length(span), 0.0, 1.0);
  return tp::length(point - segment.a - span * along);
}

TEST_CASE("the exact policy agrees with rational arithmetic on 360 pairs") {
  const tp::ExactIntersection exact;
  const std::vector<std::string> kinds = {"none", "cross", "touch", "overlap"};
  int pairs = 0;
  for (std::string line : split(read_file(data_file("segments-2d.csv")), '\n')) {
    std::erase(line, '\r');
    const auto cells = split(line, ',');
    if (cells.size() < 14 || cells[0] == "family") continue;
    ++pairs;
    INFO(line);
    const auto point = [&](std::size_t at) {
      return Vec2(std::stod(cells[at]), std::stod(cells[at + 1]));
    };
    const Segment2 s{point(1), point(3)};
    const Segment2 t{point(5), point(7)};
    const auto hit = exact.segments(s, t);
    REQUIRE(kinds[static_cast<std::size_t>(hit.kind)] == cells[9]);
    CHECK(exact.segments(t, Segment2{s.b, s.a}).kind == hit.kind);
    for (const double scale : {0x1p-900, 0x1p900})  // products underflow or overflow
      CHECK(exact.segments(Segment2{s.a * scale, s.b * scale}, Segment2{t.a * scale, t.b * scale})
                .kind == hit.kind);
    if (!hit) continue;
    CHECK((tp::bounding_box(s).contains(hit.point) && tp::bounding_box(t).contains(hit.point)));
    if (hit.kind == Meeting::cross) {
      const double error = 1e-14 * (tp::length(s.a) + tp::length(s.b));
      CHECK(std::max(distance_to(s, hit.point), distance_to(t, hit.point)) <= error);
      CHECK(close_to(hit.point, point(10), error));
    } else {
      CHECK(hit.point == point(10));
      CHECK(hit.end == point(hit.kind == Meeting::overlap ? 12 : 10));
    }
  }
  CHECK(pairs == 360);
}

TEMPLATE_TEST_CASE("infinite lines cross, miss or coincide", "", tp::ExactIntersection,
                   tp::TolerantIntersection) {
  const TestType policy;
  const Segment2 diagonal{{0, 0}, {1, 1}};
  const auto hit = policy.lines(diagonal, Segment2{{10, 0}, {9, 1}});
  CHECK(hit.kind == Meeting::cross);
  CHECK(close_to(hit.point, Vec2(5, 5), 1e-12));
  CHECK_FALSE(policy.segments(diagonal, Segment2{{10, 0}, {9, 1}}));
  CHECK_FALSE(policy.lines(diagonal, Segment2{{0, 1}, {1, 2}}));
  CHECK(policy.lines(diagonal, Segment2{{7, 7}, {5, 5}}).kind == Meeting::overlap);
  CHECK(close_to(policy.lines(diagonal, Segment2{{7, 7}, {7, 7}}).point, Vec2(7, 7)));
  CHECK_FALSE(policy.lines(Segment2{{1, 1}, {1, 1}}, Segment2{{2, 1}, {2, 1}}));
  using Single = tp::Segment<2, float>;
  CHECK(policy.segments(Single{{0, 0}, {2, 2}}, Single{{0, 2}, {2, 0}}).point == tp::Vec2f(1, 1));
}

TEST_CASE("the tolerant policy follows its three rules") {
  const tp::TolerantIntersection tolerant;
  const Segment3 along_x{{0, 0, 0}, {4, 0, 0}};
  CHECK(tolerant.segments(along_x, Segment3{{4, 0, 0}, {0, 0.0009, 0}}).point == along_x.a);
  CHECK(tolerant.segments(along_x, Segment3{{4.0005, 0, 0}, {9, 9, 9}}).point == along_x.b);

  const auto shared = tolerant.segments(along_x, Segment3{{6, 0.0005, 0}, {1, 0.0005, 0}});
  CHECK((shared.kind == Meeting::overlap && shared.point == Vec3(1, 0, 0) &&
         shared.end == along_x.b));
  CHECK_FALSE(tolerant.segments(along_x, Segment3{{1, 0.0008, 0.0008}, {6, 0.0008, 0.0008}}));
  CHECK(tolerant.segments(along_x, Segment3{{2, 0, 0}, {2, 0, 0}}).point == Vec3(2, 0, 0));

  CHECK(tolerant.segments(along_x, Segment3{{1, -1, 0.0009}, {1, 1, 0.0009}}).point ==
        Vec3(1, 0, 0));
  CHECK(tolerant.segments(along_x, Segment3{{1, 0.0009, 0}, {1, 1, 0}}).kind == Meeting::touch);
  CHECK_FALSE(tolerant.segments(along_x, Segment3{{1, 0.0009, 0}, {2, 1, 0}}));
  CHECK_THROWS_WITH(tp::TolerantIntersection{-1}.segments(along_x, along_x), mentions("tolerance"));
}

TEST_CASE("skew segments miss, whichever way they point") {
  const Vec3 a(0, 0, 0), b(2, 2, 2), c(0, 2, 1.5), d(2, 0, 1.5);
  for (const Segment3& s : {Segment3{a, b}, Segment3{b, a}}) {
    for (const Segment3& t : {Segment3{c, d}, Segment3{d, c}}) {
      CHECK_FALSE(tp::TolerantIntersection{}.segments(s, t));
      CHECK_FALSE(tp::TolerantIntersection{0.408}.lines(t, s));
      CHECK(tp::TolerantIntersection{0.409}.segments(s, t));
    }
  }
}

}  // namespace intersection_test
