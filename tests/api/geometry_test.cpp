#include <tropism/geometry/sine_table.hpp>

#include "support/catch.hpp"
#include "use.hpp"

namespace api {

inline void numbers() {
  const tp::SineCosine turn = tp::sine_cosine(tp::radians(30));
  are<double>(turn.sine, turn.cosine, tp::pi, tp::infinity, tp::sine(1), tp::cosine(1),
              tp::arctangent(1, 2), tp::logarithm(2));
  static_assert(tp::SinePolicy<tp::PreciseSine> && tp::SinePolicy<tp::SineTable<64>>);
  are<tp::SineCosine>(tp::PreciseSine()(1), tp::SineTable<>()(tp::SineTable<>::max_error));
}

inline void vectors(const tp::Vec2& a, const tp::Vec3& b) {
  static_assert(tp::Vector<tp::Vec2f> && std::is_same_v<tp::Vec3f, tp::Vec<3, float>>);
  static_assert(std::is_same_v<tp::VecOf<decltype(a + a)>, Eigen::Vector2d>);
  are<tp::ScalarOf<tp::Vec2>>(tp::dot(a, a + a), tp::squared_length(a), tp::length(b),
                              tp::cross(a, a), tp::heading(a));
  are<tp::Vec2>(tp::unit(a), tp::with_length(a, 2), tp::capped(a, 2), tp::only_if(true, a),
                tp::only_if_less(1.0, 2.0, a), tp::rotated(a, 1),
                tp::rotated(a, 1, tp::SineTable<>{}));
  are<tp::Vec3>(tp::cross(b, b), tp::rotated(b, 1, b));
}

inline void shapes(const tp::Vec2& a, const tp::Vec3& b, const std::vector<tp::Vec2>& corners) {
  const tp::Segment2 segment = tp::Segment{a, a};
  const tp::Sphere<2> sphere = tp::Sphere{a, 1};
  const tp::Arrow<2> arrow = tp::Arrow{a, a};
  const tp::Polygon<2> polygon = tp::Polygon{corners};
  const tp::Box2 box = tp::Box{a, a};
  are<tp::Vec2>(segment.a, segment.b, sphere.centre, arrow.position, arrow.direction,
                polygon.vertices[0], box.low, box.high);
  are<tp::Box2>(box.grown(sphere.radius), box.including(a), tp::bounding_box(segment),
                tp::bounding_box(sphere));
  are<tp::Box3>(tp::bounding_box(tp::Segment3{b, b}));
  are<bool>(box.contains(a), box.meets(box), tp::Cone<2>(a, 1).contains(a));
  static_assert(tp::Shape<tp::Vec2> && tp::Shape<tp::Box<3, float>> && tp::Shape<tp::Image>);
}

inline void colours(const tp::Box2& box) {
  const tp::Colour ink = tp::blend(tp::Colour::hex(0x102030, 0.5), tp::Colour::hsv(0, 1, 1), 0.5);
  are<float>(ink.red, ink.green, ink.blue, ink.alpha);
  are<std::uint32_t>(ink.packed(), ink == tp::Colour(0, 0, 0, 1));
  const tp::Style style(ink, 2);
  are<tp::Style>(style.colour, tp::Style{ink, style.weight});
  const auto paint = [&](int, int) { return ink; };
  const tp::Callback<tp::Colour(int, int)> callback = paint;
  const tp::Image image{.area = box, .width = 2, .height = 2, .colour_at = callback};
  use(callback(0, 0), image.cells(0, 0), image.cells(0, 0, 2));
}

inline void figures(std::span<const tp::Vec3> points) {
  using tp::Form;
  use(tp::Figure{.form = Form::point,
                 .dimension = 2,
                 .points = points,
                 .radius = 0,
                 .style = {},
                 .image = nullptr});
}

inline void intersections(const tp::Segment2& flat, const tp::Segment3& solid) {
  const tp::ExactIntersection exact;
  const tp::TolerantIntersection tolerant{.tolerance = 0.1};
  static_assert(tp::IntersectionPolicy<tp::TolerantIntersection, 3, float>);
  const tp::Intersection<2> hit = exact.segments(flat, flat);
  use(hit.point, hit.end, static_cast<bool>(hit), exact.lines(flat, flat), exact.margin());
  are<tp::Intersection<3>>(tolerant.segments(solid, solid), tolerant.lines(solid, solid));
  are<tp::Meeting>(hit.kind, tp::Meeting::none, tp::Meeting::cross, tp::Meeting::touch,
                   tp::Meeting::overlap);
  check(tolerant);
}

inline void errors(double value) {
  tp::require_finite("value", value);
  tp::require_positive("value", value);
  tp::require_non_negative("value", value);
  tp::require_at_least("value", value, 1);
  tp::require_between("value", value, 0, 1);
  tp::validate_if_able(value);
  are<std::runtime_error>(tp::Error("why"));
}

template <class... Enums>
std::vector<int> numbers_of(Enums... values) {
  return {static_cast<int>(values)...};
}

TEST_CASE("The enumerators that checkpoints store keep their numbers") {
  using tp::Form, tp::Edge, tp::Rng;
  CHECK(numbers_of(Form::point, Form::arrow, Form::segment, Form::sphere, Form::box, Form::polygon,
                   Form::image) == std::vector{0, 1, 2, 3, 4, 5, 6});
  CHECK(numbers_of(Edge::unbounded, Edge::walled, Edge::periodic) == std::vector{0, 1, 2});
  CHECK(numbers_of(Rng::counter, Rng::java) == std::vector{0, 1});
}

inline double decay() { return tp::exponential(-1); }

}  // namespace api
