#pragma once

#include <tropism/geometry/detail/ears.hpp>
#include <tropism/io/detail/cad/solids.hpp>
#include <tropism/io/detail/cad/trapezoids.hpp>
#include <tropism/io/detail/models/glb_batch.hpp>
#include <tropism/io/detail/models/glb_file.hpp>
#include <tropism/io/detail/models/single_precision.hpp>
#include <tropism/io/detail/pictures/embedded_png.hpp>
#include <tropism/io/glb_settings.hpp>

namespace tropism::detail {

/// Turns figures into the batches of their layers.
class GlbShapes {
 public:
  /// `bounds` holds every figure.
  GlbShapes(const GlbSettings& settings, const Box3& bounds, const FileRemarks& remarks)
      : remarks_(remarks),
        metres_(settings.scale / 1000),
        tube_radius_(settings.tube_radius),
        origin_(lies_beyond(bounds, sizes_that_floats_reach) ? round_middle(bounds)
                                                             : Vec3(0, 0, 0)),
        tubes_(settings.tube_sides),
        solids_(settings.sphere_sides) {
    require_fit(bounds.low * metres_);
    require_fit(bounds.high * metres_);
    require_fit(bounds.high / 1e100 - bounds.low / 1e100);  // so that lengths can be squared
  }

  /// In the file's terms. It was taken from every position, to keep the detail of a far model.
  Vec3 origin() const { return with_y_up(origin_) * metres_; }

  /// An image goes at the height `image_z`.
  void add(GlbLayer& layer, const Figure& figure, double image_z) {
    layer_ = &layer;
    style_ = figure.style;
    rgba_ = figure.style.colour.packed();
    const Vec3 &first = figure.points.front(), &last = figure.points.back();
    const double radius = std::abs(figure.radius), end_radius = std::abs(figure.end_radius);
    const bool is_flat = figure.dimension == 2;
    switch (figure.form) {
      case Form::point:
      case Form::segment:
      case Form::polyline: return add_path(figure.points, false);
      case Form::arrow:
        if (last == Vec3::Zero()) return add_line(first, first);
        return add_shape(solids_.dart(first, last, figure.dimension), is_flat);
      case Form::sphere:
        if (radius == 0) return add_line(first, first);
        return is_flat ? add_shape(solids_.disc(first, radius), true) : add_ball(first, radius);
      case Form::box:
        if (first == last) return add_line(first, first);
        return add_shape(solids_.box(first, last, figure.dimension), is_flat, !is_flat);
      case Form::tube:
        if (radius + end_radius == 0) return add_line(first, last);
        if (!is_flat) return add_tube(first, radius, last, end_radius);
        return add_shape(solids_.hull(first, radius, last, end_radius, 2), true);
      case Form::polygon:
      case Form::region:
      case Form::facet: return add_surface(figure);
      case Form::image: return add_image(*figure.image, image_z);
    }
  }

  void finish() const {
    if (crossing_ != 0)
      remarks_.note({crossing_, " of the polygons cross themselves, so their fill is a guess"});
    if (collapsed_ != 0)
      remarks_.note({collapsed_, " of the triangles are too small for 32-bit floats"});
  }

  /// Of radius 1, about the origin.
  GlbBatch unit_ball() {
    GlbBatch ball;
    const SolidMesh& mesh = solids_.sphere(Vec3::Zero(), 1);
    for (const Vec3& vertex : mesh.vertices) {
      ball.normals.push_back(as_floats(with_y_up(vertex)));
      ball.add({ball.normals.back(), 0});
    }
    add_faces(ball, mesh, 0);
    return ball;
  }

 private:
  struct PngBytes {
    std::string& bytes;

    explicit PngBytes(std::string& target) : bytes(target) {}
    void put(unsigned byte) const { bytes += static_cast<char>(byte); }
    void finish() const {}
  };

  void require_fit(const Vec3& metres) const {
    if (!fits_in_float(metres))
      remarks_.refuse({"at this scale a shape is too large for 32-bit floats"});
  }

  GlbBatch::Vertex vertex(const Vec3& point) const {
    const Vec3 at = with_y_up(point - origin_) * metres_;
    require_fit(at);
    return {as_floats(at), rgba_};
  }

  /// Counts what the last batch grew by, so that too large a scene stops before memory does.
  GlbBatch& batch(GlbBatch::Sort sort) {
    if (last_ != nullptr) bytes_ += last_->bytes() - last_bytes_;
    GlbFile::require_room(bytes_, remarks_);
    GlbBatch& next = ((rgba_ & 255) == 255 ? layer_->opaque : layer_->translucent)[sort];
    last_ = &next;
    last_bytes_ = next.bytes();
    return next;
  }

  /// A dot, if the ends are the same.
  void add_line(const Vec3& from, const Vec3& to) {
    const double radius = tube_radius_ * static_cast<double>(style_.weight);
    if (radius > 0) return add_tube(from, radius, to, radius);
    const GlbBatch::Vertex a = vertex(from), b = vertex(to);
    if (a == b) return void(batch(GlbBatch::points).add(a));
    GlbBatch& own = batch(GlbBatch::lines);
    own.indices.insert(own.indices.end(), {own.weld(a), own.weld(b)});
  }

  void add_path(std::span<const Vec3> points, bool is_closed) {
    const std::size_t count = points.size();
    bool has_length = false;
    for (std::size_t i = is_closed && count > 2 ? 0 : 1; i < count; ++i) {
      const Vec3& from = points[(i == 0 ? count : i) - 1];
      if (from == points[i]) continue;
      add_line(from, points[i]);
      has_length = true;
    }
    if (!has_length && count != 0) add_line(points[0], points[0]);
  }

  void add_ball(const Vec3& centre, double radius) {
    require_fit(Vec3::Constant(radius * metres_));
    layer_->balls.push_back({vertex(centre).at, static_cast<float>(radius * metres_), rgba_});
  }

  void add_tube(const Vec3& a, double radius_a, const Vec3& b, double radius_b) {
    require_fit(Vec3(radius_a, radius_b, 0) * metres_);
    if (is_swallowed(length(b - a), radius_a, radius_b))
      return radius_a > radius_b ? add_ball(a, radius_a) : add_ball(b, radius_b);
    const SolidMesh& mesh = tubes_.hull(a, radius_a, b, radius_b, 3);
    GlbBatch& own = batch(GlbBatch::rounded);
    const std::size_t start = own.vertices.size();
    for (const Vec3& point : mesh.vertices) {  // each is on one of the two balls
      const bool is_on_a =
          std::abs(length(point - a) - radius_a) <= std::abs(length(point - b) - radius_b);
      Vec3 outwards = point - (is_on_a ? a : b);
      if (outwards == Vec3::Zero()) outwards = is_on_a ? a - b : b - a;
      own.add(vertex(point));
      own.normals.push_back(as_floats(with_y_up(unit(outwards))));
    }
    add_faces(own, mesh, start);
  }

  /// Without fill, a flat shape is an outline, and a box its twelve edges.
  void add_shape(const SolidMesh& mesh, bool is_flat, bool is_box = false) {
    const std::span<const Vec3> points = mesh.vertices;
    if (!style_.is_filled && is_flat) return add_path(points, true);
    if (!style_.is_filled && is_box) {
      add_path(points.first(4), true);
      add_path(points.last(4), true);
      for (std::size_t i = 0; i < 4; ++i) add_line(points[i], points[i + 4]);
      return;
    }
    GlbBatch& own = batch(is_flat ? GlbBatch::sheets : GlbBatch::faceted);
    const std::size_t start = own.vertices.size();
    for (const Vec3& point : points) own.add(vertex(point));
    add_faces(own, mesh, start);
  }

  /// Every face of a SolidMesh can be seen whole from its first corner.
  static void add_faces(GlbBatch& to, const SolidMesh& mesh, std::size_t start) {
    for (std::size_t i = 0; i < mesh.face_count(); ++i) {
      const std::span<const std::size_t> face = mesh.face(i);
      const auto corner = [&](std::size_t k) {
        return static_cast<std::uint32_t>(start + face[k]);
      };
      for (std::size_t k = 2; k < face.size(); ++k)
        to.add_triangle(corner(0), corner(k - 1), corner(k));
    }
  }

  void add_surface(const Figure& figure) {
    const auto add_outline = [&] {
      for_each_loop(figure, [this](std::span<const Vec3> loop) { add_path(loop, true); });
    };
    if (!style_.is_filled || figure.points.size() < 3) return add_outline();
    GlbBatch& own = batch(figure.is_of_solid ? GlbBatch::faceted : GlbBatch::sheets);
    const auto add_triangle = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
      const std::uint32_t corners[] = {own.weld(vertex(a)), own.weld(vertex(b)),
                                       own.weld(vertex(c))};
      const bool is_kept = own.add_triangle(corners[0], corners[1], corners[2]);
      if (!is_kept && figure.form != Form::region && a != b && b != c && c != a) ++collapsed_;
    };
    const auto add_convex = [&](std::span<const Vec3> face) {
      for (std::size_t i = 2; i < face.size(); ++i) add_triangle(face[0], face[i - 1], face[i]);
    };
    if (figure.form == Form::region) return void(Trapezoids(figure, add_convex));
    if (figure.points.size() == 3) return add_convex(figure.points);
    points_.assign(figure.points.begin(), figure.points.end());
    while (order_.size() < points_.size())
      order_.push_back(static_cast<std::uint32_t>(order_.size()));
    ears_.clear();
    const EarClipper::Outcome outcome =
        clipper_.clip(points_, std::span(order_).first(points_.size()),
                      [this](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
                        ears_.push_back({a, b, c});
                      });
    if (outcome == EarClipper::Outcome::too_intricate) {
      remarks_.note_loss({"a polygon of ", points_.size(),
                          " corners is too intricate to fill, which leaves its outline"});
      return add_outline();
    }
    if (outcome == EarClipper::Outcome::crosses_itself) ++crossing_;
    for (const auto& [a, b, c] : ears_) add_triangle(points_[a], points_[b], points_[c]);
  }

  void add_image(const Image& image, double z) {
    GlbLayer::Picture& picture = layer_->pictures.emplace_back();
    const Vec2 &low = image.area.low, &high = image.area.high;
    for (const Vec2& at : {low, Vec2(high[0], low[1]), high, Vec2(low[0], high[1])})
      picture.rectangle.add(vertex({at[0], at[1], z}));
    picture.rectangle.indices = {0, 1, 2, 0, 2, 3};
    const auto colour_at = [&](int x, int y) {
      const Colour colour = image.colour_at(x, y);
      picture.is_translucent |= (colour.packed() & 255) != 255;
      return colour;
    };
    const PngEncoder<PngBytes> png(picture.png, {image.area, image.width, image.height, colour_at},
                                   1, 1);
  }

  const FileRemarks& remarks_;
  double metres_, tube_radius_;
  Vec3 origin_;
  SolidMesh tubes_, solids_;
  EarClipper clipper_;
  std::vector<Vec3> points_;
  std::vector<std::uint32_t> order_;  ///< 0, 1, 2 and so on
  std::vector<std::array<std::uint32_t, 3>> ears_;
  std::size_t crossing_ = 0, collapsed_ = 0;
  const GlbBatch* last_ = nullptr;
  std::uint64_t bytes_ = 0, last_bytes_ = 0;
  GlbLayer* layer_ = nullptr;  ///< this and the rest are of the figure in hand
  Style style_;
  std::uint32_t rgba_ = 0;
};

}  // namespace tropism::detail
