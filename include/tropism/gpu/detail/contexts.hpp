#pragma once
// What interact and update are handed on a GPU. Their public functions are those of Around and
// Step.

#include <tropism/gpu/detail/frame.hpp>
#include <tropism/gpu/detail/neighbours.hpp>

namespace tropism::detail::gpu {

template <class Frame, class Self>
class DeviceViewpoint : public RefusedLooks<Self> {
  using Point = typename Frame::Point;

 public:
  TROPISM_DEVICE DeviceViewpoint(const Frame& frame, const Point& centre, Id self,
                                 std::uint64_t key)
      : frame_(&frame), centre_(centre), self_(self), key_(key) {}

  template <class Kind>
  TROPISM_INLINE TROPISM_DEVICE DeviceNeighbours<Kind> within(KindTag<Kind>, double radius) const {
    static_assert(Agent<Kind>, "Only agents have a place, so within() cannot find dynamics.");
    require_radius(radius);
    const auto& grid = frame_->grid;
    const auto& others = frame_->template of<Kind>();
    const double reach = grid.widened(radius);
    return {
        {&grid, &others.table, others.before, centre_, static_cast<typename Frame::Scalar>(radius),
         reach, grid.near_seam(centre_, reach), std::is_same_v<Kind, Self> ? self_ : no_id, key_},
        {}};
  }

  template <class Kind>
  TROPISM_DEVICE bool any_within(KindTag<Kind> tag, double radius) const {
    return within(tag, radius).any();
  }

  TROPISM_INLINE TROPISM_DEVICE auto within(double radius) const {
    return within(KindTag<Self>{}, radius);
  }
  TROPISM_DEVICE bool any_within(double radius) const { return within(radius).any(); }

 private:
  const Frame* frame_;
  Point centre_;
  Id self_;
  std::uint64_t key_;
};

template <class Frame, class Self>
class DeviceReading : public RefusedLooks<Self> {
 public:
  TROPISM_DEVICE DeviceReading(const Frame& frame, const Self& self)
      : frame_(&frame), self_(&self) {}

  TROPISM_DEVICE std::uint64_t now() const { return frame_->now; }
  TROPISM_DEVICE std::uint64_t age() const { return now() - identity().born(); }
  TROPISM_DEVICE const Space& space() const { return frame_->settings.space; }
  TROPISM_DEVICE const auto& world_settings() const { return frame_->settings; }

  template <class Kind = Self>
  TROPISM_DEVICE const auto& settings(KindTag<Kind> = {}) const {
    static_assert(
        requires { typename Kind::Settings; }, "This kind declares no Settings type.");
    return frame_->template part<typename Kind::Settings>();
  }

  template <class Kind = Self>
  TROPISM_DEVICE const auto& shared(KindTag<Kind> = {}) const {
    static_assert(
        requires { typename Kind::Shared; }, "This kind declares no Shared type.");
    return frame_->template part<typename Kind::Shared>();
  }

 protected:
  TROPISM_DEVICE const Identity& identity() const { return Door::identity(*self_); }

  const Frame* frame_;
  const Self* self_;
};

template <class Frame, class Self>
class DeviceAround : public DeviceReading<Frame, Self> {
  using Point = typename Frame::Point;

 public:
  TROPISM_DEVICE DeviceAround(const Frame& frame, const Self& self, Id id)
      : DeviceReading<Frame, Self>(frame, self), id_(id) {}

  TROPISM_INLINE TROPISM_DEVICE DeviceViewpoint<Frame, Self> at(const Point& point) const {
    if (this->frame_->grid.holds(point)) return from(point);
    if (!is_finite(point))
      fail_anywhere(this->frame_->template of<Self>().name, " #", this->identity().serial,
                    " at step ", this->now(), ": a query's centre is not finite");
    return from(this->frame_->grid.wrapped(point));
  }

  TROPISM_INLINE TROPISM_DEVICE auto within(double radius) const { return here().within(radius); }
  TROPISM_DEVICE bool any_within(double radius) const { return here().any_within(radius); }

  template <class Kind>
  TROPISM_INLINE TROPISM_DEVICE auto within(KindTag<Kind> tag, double radius) const {
    return here().within(tag, radius);
  }

  template <class Kind>
  TROPISM_DEVICE bool any_within(KindTag<Kind> tag, double radius) const {
    return here().any_within(tag, radius);
  }

 private:
  TROPISM_INLINE TROPISM_DEVICE DeviceViewpoint<Frame, Self> from(const Point& centre) const {
    return {*this->frame_, centre, id_, this->identity().key};
  }

  TROPISM_INLINE TROPISM_DEVICE DeviceViewpoint<Frame, Self> here() const {
    static_assert(Agent<Self>, "A dynamic has no position to look from: use at(point).");
    return from(this->self_->position);
  }

  Id id_;
};

/// Deeds for which there is no room are only counted. The host then makes room, and runs the step
/// again.
template <class Frame, class Self>
class DeviceStep : public DeviceReading<Frame, Self>, public RefusedRequests<Self> {
 public:
  TROPISM_DEVICE DeviceStep(const Frame& frame, Self& self)
      : DeviceReading<Frame, Self>(frame, self),
        own_(&Door::identity(self)),
        random_(own_stream_of(own_->key, frame.phase_seed)) {}

  TROPISM_DEVICE auto& random() const { return random_; }

  using RefusedRequests<Self>::remove;
  TROPISM_DEVICE void remove() const { own_->removed = 1; }
  TROPISM_DEVICE void settle() const { own_->flags |= Identity::settled; }

  template <class Kind>
  TROPISM_DEVICE void spawn(Kind child) const {
    const Frame& frame = *this->frame_;
    const auto& kin = frame.template of<Kind>();
    Identity& identity = Door::identity(child);
    identity = {key_of_child(own_->key, frame.phase_seed, sequence_of(Phase::update, births_++))};
    identity.set_born(frame.now + 1);
    identity.flags = Identity::spawned;
    frame.confine(child, " born to #", own_->serial);

    const Id birth = count_one(frame.report->births);
    if (birth >= frame.settings.max_population)
      fail_anywhere("a new ", kin.name, " at step ", frame.now,
                    " would take the population past max_population, ",
                    frame.settings.max_population);
    const Id place = count_one(frame.template counts<Kind>().births);
    if (birth >= frame.birth_room || place >= kin.child_room) return;
    Kind* const placed = ::new (kin.after + kin.count + place) Kind(child);
    frame.births[birth] = {own_->serial, &Door::identity(*placed)};
  }

  template <Shape Drawn>
  TROPISM_DEVICE void draw(const Drawn& shape, const Style& style = {}) const {
    static_assert(!std::is_same_v<Drawn, Image>,
                  "An Image cannot be left as a mark: draw it in show().");
    static_assert(SmallShape<Drawn> || VertexShape<Drawn> || std::is_same_v<Drawn, Image>,
                  "A Region or a Mesh cannot be left as a mark on a GPU: draw it in show().");
    if constexpr (SmallShape<Drawn>) {
      leave(small_figure(shape), style);
    } else if constexpr (VertexShape<Drawn>) {
      const std::size_t count = shape.vertices.size();
      if (count == 0) return;
      for (std::size_t i = 0; i < count; i += 2) {
        SmallFigure two = pair_figure(form_of(shape), shape.vertices[i],
                                      shape.vertices[i + 1 < count ? i + 1 : i]);
        two.point_count = static_cast<int>(count);
        leave(two, style);
      }
    }
    count_one(this->frame_->template counts<Self>().marks);
  }

 private:
  TROPISM_DEVICE void leave(const SmallFigure& figure, const Style& style) const {
    const Frame& frame = *this->frame_;
    if (!(is_finite(figure.points[0]) && is_finite(figure.points[1]) &&
          std::isfinite(figure.radius) && std::isfinite(figure.end_radius) &&
          std::isfinite(style.weight)))
      fail_anywhere(frame.template of<Self>().name, " #", own_->serial, " at step ", frame.now,
                    ": drew a shape that is not finite");
    const auto place = count_one(frame.report->mark_pieces);
    if (place >= frame.mark_room) return;
    ::new (frame.mark_pieces + place) MarkPiece{
        frame.now, own_->serial, own_->key, style, Frame::template kind_index<Self>, figure};
  }

  Identity* own_;
  mutable RandomIn<Frame::dimension> random_;
  mutable std::uint32_t births_ = 0;
};

}  // namespace tropism::detail::gpu
