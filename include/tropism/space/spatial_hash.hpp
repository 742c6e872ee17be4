#pragma once

#include <array>
#include <memory>
#include <span>
#include <tropism/space/detail/nearest.hpp>
#include <tropism/space/detail/ray_search.hpp>
#include <tropism/space/neighbours.hpp>

namespace tropism {

struct SpatialHashSettings {
  double cell_size = 1;  ///< best near the usual radius, or the usual box's width
  Space space = {};
  Kernel kernel = Kernel::best;
};

namespace detail {

template <int Dim, class S>
struct IndexedPoints {
  static constexpr int dimension = Dim;
  using Scalar = S;
  using Other = std::uint32_t;
  static constexpr bool has_question = false;

  const Vec<Dim, Scalar>* points;

  const Vec<Dim, Scalar>& position(Id id) const { return points[id]; }
  static Other other(Id id) { return id; }
  TROPISM_DEVICE static std::uint64_t key_of(Id id) { return id; }
  static std::uint64_t serial(Id id) { return id; }
};

template <class Item>
struct HashedItem;

template <int Dim, class S>
struct HashedItem<Vec<Dim, S>> : IndexedPoints<Dim, S> {
  static constexpr bool sized = false;
};

template <int Dim, class S>
struct HashedItem<Box<Dim, S>> : IndexedPoints<Dim, S> {
  static constexpr bool sized = true;
};

}  // namespace detail

/// Exact neighbour search over points (`SpatialHash<Vec3f>`) or boxes (`SpatialHash<Box2>`),
/// without a world. An item's key is its index, and a box's position is its centre.
///
/// The hash's own queries are for one thread. Give each further thread a Reader.
template <class Item>
class SpatialHash {
  using Traits = detail::HashedItem<Item>;
  static constexpr int dimension = Traits::dimension;
  using Scalar = typename Traits::Scalar;
  using Point = Vec<dimension, Scalar>;
  using Id = detail::Id;

  struct Contents {
    detail::Index<dimension, Scalar, Traits::sized> index;
    detail::Buffer<Point> points = {};
  };

 public:
  using Found = Neighbours<detail::IndexedPoints<dimension, Scalar>>;

  /// Queries with their own scratch memory. It must not outlive the hash, or be in use in build().
  class Reader {
   public:
    explicit Reader(const SpatialHash& hash) : contents_(hash.contents_.get()) {}

    /// The items within `radius` of `centre`, inclusive.
    Found within(const Point& centre, double radius) {
      return search(centre, radius, detail::no_id);
    }
    Found within(const detail::OtherThan<Point> auto& centre, double radius) {
      return within(detail::refuse_vector<Point>(centre), radius);
    }

    /// The other items within `radius` of item `index`.
    Found neighbours_of(std::size_t index, double radius) {
      return search(point_of(index), radius, static_cast<Id>(index));
    }

    /// The `count` items nearest to `centre` at any distance, nearest first. Ties go to the lower
    /// index. Without a count, an optional of the one nearest.
    Found nearest(const Point& centre, std::size_t count) {
      return search_nearest(contents_->index.checked(centre), count, detail::no_id);
    }
    auto nearest(const Point& centre) { return nearest(centre, 1).nearest(); }
    auto nearest(const detail::OtherThan<Point> auto& centre, auto... count) {
      return nearest(detail::refuse_vector<Point>(centre), count...);
    }

    /// The same among the others, from item `index`.
    Found nearest_to(std::size_t index, std::size_t count) {
      return search_nearest(point_of(index), count, static_cast<Id>(index));
    }
    auto nearest_to(std::size_t index) { return nearest_to(index, 1).nearest(); }

    /// As for_each_neighbourhood(), with the `count` nearest to each point.
    template <class Visit>
    requires(!Traits::sized) void for_each_nearest(std::size_t count, Visit&& visit,
                                                   std::size_t part = 0, std::size_t parts = 1) {
      static_assert(std::is_invocable_v<Visit&, Id, Found>,
                    "for_each_nearest takes a function of two arguments: (index, found).");
      for_each_point(part, parts, [&](Id index, const Point& point) {
        return detail::goes_on(visit, Id{index}, search_nearest(point, count, index));
      });
    }

    /// Calls `visit(index, neighbours)` for every point, or for one of `parts` equal shares of
    /// them. It goes by cell, which is several times faster than by index.
    template <class Visit>
    requires(!Traits::sized) void for_each_neighbourhood(double radius, Visit&& visit,
                                                         std::size_t part = 0,
                                                         std::size_t parts = 1) {
      static_assert(std::is_invocable_v<Visit&, Id, Found>,
                    "for_each_neighbourhood takes a function of two arguments: (index, found).");
      for_each_point(part, parts, [&](Id index, const Point& point) {
        return detail::goes_on(visit, Id{index}, search(point, radius, index));
      });
    }

    /// The items that meet `area`. Offsets are from its centre.
    Found overlapping(const Box<dimension, Scalar>& area) {
      const auto& index = contents_->index;
      detail::Workspace::Lease found(workspace_);
      index.overlapping(searcher_, area, detail::no_id, found.ids());
      return {{contents_->points.data()},
              std::move(found),
              index.checked(centre_of(area)),
              detail::no_id,
              &index.grid.seam};
    }

   private:
    TROPISM_INLINE void for_each_point(std::size_t part, std::size_t parts,
                                       const auto& visit) const {
      if (part >= parts) detail::fail({"part ", part, " is not below parts, ", parts});
      const auto& sorted = contents_->index.sorted;
      const std::size_t count = contents_->points.size();
      for (Id i = detail::part_begin(count, part, parts),
              end = detail::part_begin(count, part + 1, parts);
           i < end; ++i)
        if (!visit(sorted.ids()[i], sorted.point_at(i))) return;
    }

    const Point& point_of(std::size_t index) const {
      if (index >= contents_->points.size())
        detail::fail(
            {"index ", index, " is not in a hash of ", contents_->points.size(), " items"});
      return contents_->points[index];
    }

    TROPISM_INLINE Found search_nearest(const Point& centre, std::size_t count, Id self) {
      const auto& index = contents_->index;
      detail::Workspace::Lease found(workspace_);
      detail::NearestSearch(index, searcher_.nearest, centre, self).find(count, found.ids());
      return {{contents_->points.data()},
              std::move(found),
              centre,
              self,
              index.grid.wraps ? &index.grid.seam : nullptr};
    }

    TROPISM_INLINE Found search(const Point& centre, double radius, Id self) {
      detail::Workspace::Lease found(workspace_);
      const auto searched = contents_->index.within(searcher_, centre, radius, self, found.ids());
      return {{contents_->points.data()}, std::move(found), searched.centre, self, searched.seam};
    }

    const Contents* contents_;
    detail::Workspace workspace_;
    detail::Searcher<dimension, Scalar> searcher_;
  };

  explicit SpatialHash(const SpatialHashSettings& settings)
      : contents_(new Contents{{settings.cell_size, settings.space, settings.kernel}}),
        reader_(std::make_unique<Reader>(*this)) {}

  /// Replaces the contents by a copy of `items`. If one is not finite, nothing changes.
  void build(std::span<const Item> items) { build_with(items, {1, detail::run_in_turn}); }

  /// The same, in `tasks` parts on an executor such as ThreadPool. Use one task for each thread.
  template <class Executor>
  void build(std::span<const Item> items, Executor&& executor, std::size_t tasks) {
    require_positive("tasks", static_cast<double>(tasks));
    build_with(items, {tasks, [&](std::size_t count, Callback<void(std::size_t)> task) {
                         executor(count, task);
                       }});
  }

  std::size_t size() const { return contents_->points.size(); }

  std::array<std::int64_t, static_cast<std::size_t>(dimension)> cell_of(const Point& point) const {
    return std::to_array(contents_->index.grid.cell_of(contents_->index.checked(point)).at);
  }

  Found within(const Point& centre, double radius) { return reader_->within(centre, radius); }
  Found within(const detail::OtherThan<Point> auto& centre, double radius) {
    return reader_->within(centre, radius);
  }
  Found neighbours_of(std::size_t index, double radius) {
    return reader_->neighbours_of(index, radius);
  }
  Found overlapping(const Box<dimension, Scalar>& area) { return reader_->overlapping(area); }
  void for_each_neighbourhood(double radius, auto&& visit) {
    reader_->for_each_neighbourhood(radius, visit);
  }
  Found nearest(const Point& centre, std::size_t count) { return reader_->nearest(centre, count); }
  auto nearest(const Point& centre) { return reader_->nearest(centre); }
  auto nearest(const detail::OtherThan<Point> auto& centre, auto... count) {
    return reader_->nearest(centre, count...);
  }
  Found nearest_to(std::size_t index, std::size_t count) {
    return reader_->nearest_to(index, count);
  }
  auto nearest_to(std::size_t index) { return reader_->nearest_to(index); }
  void for_each_nearest(std::size_t count, auto&& visit) {
    reader_->for_each_nearest(count, visit);
  }

  /// An optional RayHit: the first box on a Ray or Segment. Ties go to the lower index.
  /// `shape_of(index)` may give a shape inside the box, an optional one, or a bool. These two need
  /// no Reader: any number of threads may call them.
  template <class Way, class ShapeOf = detail::AllOpaque>
  auto first_hit(const Way& way, const ShapeOf& shape_of = {}) const {
    static_assert(detail::RayOrSegment<Way, dimension>,
                  "first_hit() takes a tp::Ray or a tp::Segment of the hash's dimension.");
    return cast(detail::Course<dimension>::of(way), shape_of);
  }

  /// Whether nothing is on the shortest way between two points.
  template <class ShapeOf = detail::AllOpaque>
  bool can_see(const Point& from, const Point& to, const ShapeOf& shape_of = {}) const {
    const auto& index = contents_->index;
    const auto eye = detail::in_double(index.checked(from));
    const auto offset = index.grid.space.offset(eye, detail::in_double(index.checked(to)));
    return !cast(detail::Course<dimension>::along(eye, offset), shape_of);
  }

 private:
  auto cast(const detail::Course<dimension>& course, const auto& shape_of) const {
    static_assert(Traits::sized, "Only a hash of boxes can stop a ray or hide anything.");
    const auto test = [&](Id id, const auto& image, const auto& entry) {
      return detail::strike_given(image, shape_of(id), [&] { return std::optional(entry); });
    };
    return detail::RaySearch<dimension, Scalar>(contents_->index, course, detail::no_id, test)
        .result(detail::IndexedPoints<dimension, Scalar>{});
  }

  static Point centre_of(const Point& point) { return point; }
  static Point centre_of(const Box<dimension, Scalar>& box) { return box.low / 2 + box.high / 2; }

  static void validate(std::span<const Item> items) {
    if (items.size() >= detail::max_ids)
      detail::fail({"a hash holds fewer than ", detail::max_ids, " items"});
    for (std::size_t i = 0; i < items.size(); ++i) {
      if constexpr (Traits::sized) {
        if (!detail::is_sound(items[i]))
          detail::fail({"box ", i, " must be finite, with low <= high, but is ",
                        detail::text_of(items[i].low), " to ", detail::text_of(items[i].high)});
      } else if (!detail::is_finite(items[i])) {
        detail::fail({"point ", i, " is not finite: ", detail::text_of(items[i])});
      }
    }
  }

  void build_with(std::span<const Item> items, const detail::Team& team) {
    validate(items);
    auto& index = contents_->index;
    auto& points = contents_->points;
    points.clear();
    points.resize_raw(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) {
      const Point point = centre_of(items[i]);
      ::new (&points[i]) Point(index.grid.holds(point) ? point : index.grid.wrapped(point));
    }
    index.points = {points.data(), sizeof(Point)};
    if constexpr (Traits::sized) {
      index.clear_tiles();
      for (Id id = 0; id < items.size(); ++id)
        index.tiled.put(index.grid, {{points[id], id, id}, items[id]});
    } else {
      index.sorted.build(index.grid, {index.points, {}, 0, static_cast<Id>(items.size())}, team);
      index.renew_regrids(team);
    }
  }

  std::unique_ptr<Contents> contents_;
  std::unique_ptr<Reader> reader_;
};

}  // namespace tropism
