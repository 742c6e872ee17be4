#pragma once

#include <bit>
#include <tropism/core/scene.hpp>
#include <tropism/detail/buffer.hpp>
#include <tropism/random/detail/mix.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

inline bool is_finite(const Figure& figure) {
  bool finite = std::isfinite(figure.radius) && std::isfinite(figure.end_radius) &&
                std::isfinite(figure.style.weight);
  for (const Vec3& point : figure.points) finite &= is_finite(point);
  return finite;
}

inline std::size_t radius_count(Form form) {
  return form == Form::tube ? 2 : form == Form::sphere ? 1 : 0;
}

/// Copies of figures, in the order given. They lie end to end in blocks that never move, so a
/// long run does not copy its history again and again.
class Marks {
 public:
  struct Mark {
    std::uint64_t key, step;
    Style style;
    std::uint32_t point_count;
    std::uint16_t kind;
    Form form;
    bool is_3d : 1, is_of_solid : 1;

    /// Its points follow it in memory. Then come a sphere's radius, a tube's two, or a region's
    /// number of loops and their ends.
    const Vec3* points() const { return reinterpret_cast<const Vec3*>(this + 1); }
    const double* radii() const { return reinterpret_cast<const double*>(points() + point_count); }
    std::span<const std::uint32_t> loop_ends() const {
      if (form != Form::region) return {};
      const auto* count = reinterpret_cast<const std::uint32_t*>(points() + point_count);
      return {count + 1, *count};
    }

    std::size_t bytes(std::size_t loop_count) const {
      const std::size_t words = form == Form::region ? loop_count / 2 + 1 : radius_count(form);
      return sizeof(Mark) + point_count * sizeof(Vec3) + words * sizeof(double);
    }
    std::size_t bytes() const { return bytes(loop_ends().size()); }

    FigureOrigin origin() const { return {kind, key, step}; }

    Figure figure() const {
      return {form,
              is_3d ? 3 : 2,
              {points(), point_count},
              radius_count(form) > 0 ? radii()[0] : 0,
              style,
              nullptr,
              radius_count(form) > 1 ? radii()[1] : 0,
              loop_ends(),
              is_of_solid};
    }
  };

  std::size_t size() const { return size_; }

  const Mark* add(const Figure& figure, const FigureOrigin& origin);

  void add(const Mark& mark) { add(mark.figure(), mark.origin()); }

  /// Keeps the memory.
  void clear() {
    for (Buffer<char>& block : blocks_) block.clear();
    current_ = size_ = 0;
  }

  /// Reuses the memory.
  void copy_from(const Marks& other) {
    clear();
    while (blocks_.size() < other.blocks_.size()) blocks_.push(Buffer<char>{});
    for (std::size_t i = 0; i < other.blocks_.size(); ++i) blocks_[i].copy_from(other.blocks_[i]);
    current_ = other.current_;
    size_ = other.size_;
  }

  void for_each(Scene::Visitor visit) const;

  void for_each_mark(const auto& visit) const {
    for (const Buffer<char>& block : blocks_) {
      for (const char* next = block.begin(); next != block.end();) {
        const Mark& mark = *reinterpret_cast<const Mark*>(next);
        visit(mark);
        next += mark.bytes();
      }
    }
  }

 private:
  char* allocate(std::size_t bytes);

  Buffer<Buffer<char>> blocks_;
  std::size_t current_ = 0, size_ = 0;
};

#if TROPISM_BODIES

TROPISM_NOINLINE TROPISM_BODY auto Marks::add(const Figure& figure, const FigureOrigin& origin)
    -> const Mark* {
  const Mark header{origin.key,
                    origin.step,
                    figure.style,
                    static_cast<std::uint32_t>(figure.points.size()),
                    static_cast<std::uint16_t>(origin.kind),
                    figure.form,
                    figure.dimension == 3,
                    figure.is_of_solid};
  char* next = allocate(header.bytes(figure.loop_ends.size()));
  const Mark* mark = ::new (next) Mark(header);
  next += sizeof(Mark);
  for (const Vec3& point : figure.points)
    next = reinterpret_cast<char*>(::new (next) Vec3(point) + 1);
  const auto append = [&next]<class Number>(Number number) {
    next = reinterpret_cast<char*>(::new (next) Number(number) + 1);
  };
  if (radius_count(figure.form) > 0) append(figure.radius);
  if (radius_count(figure.form) > 1) append(figure.end_radius);
  if (figure.form == Form::region) {
    append(static_cast<std::uint32_t>(figure.loop_ends.size()));
    for (const std::uint32_t end : figure.loop_ends) append(end);
  }
  return mark;
}

TROPISM_NOINLINE TROPISM_BODY void Marks::for_each(Scene::Visitor visit) const {
  for_each_mark([&](const Mark& mark) { visit(mark.figure(), mark.origin()); });
}

TROPISM_BODY auto Marks::allocate(std::size_t bytes) -> char* {
  while (current_ < blocks_.size() &&
         blocks_[current_].size() + bytes > blocks_[current_].capacity())
    ++current_;
  if (current_ == blocks_.size())
    blocks_.push(Buffer<char>{})
        .reserve(bytes + (std::size_t{4096} << (current_ < 11 ? current_ : 11)));
  Buffer<char>& block = blocks_[current_];
  block.resize_raw(block.size() + bytes);
  ++size_;
  return block.end() - bytes;
}

#endif

}  // namespace tropism::detail
