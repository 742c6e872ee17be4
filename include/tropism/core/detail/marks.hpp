#pragma once

#include <bit>
#include <tropism/core/scene.hpp>
#include <tropism/detail/buffer.hpp>
#include <tropism/random/detail/mix.hpp>
#include <tropism/space/detail/grid.hpp>

namespace tropism::detail {

inline bool is_finite(const Figure& figure) {
  bool finite = std::isfinite(figure.radius) && std::isfinite(figure.style.weight);
  for (const Vec3& point : figure.points) finite &= is_finite(point);
  return finite;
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
    std::uint8_t dimension;

    /// Its points follow it in memory; a sphere's radius follows them.
    const Vec3* points() const { return reinterpret_cast<const Vec3*>(this + 1); }
    std::size_t bytes() const {
      return sizeof(Mark) + point_count * sizeof(Vec3) +
             (form == Form::sphere ? sizeof(double) : 0);
    }

    FigureOrigin origin() const { return {kind, key, step}; }

    Figure figure() const {
      Figure result{form, dimension, {points(), point_count}, 0, style};
      if (form == Form::sphere)
        std::memcpy(&result.radius, static_cast<const void*>(points() + 1), sizeof(double));
      return result;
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
                    static_cast<std::uint8_t>(figure.dimension)};
  char* next = allocate(header.bytes());
  const Mark* mark = ::new (next) Mark(header);
  next += sizeof(Mark);
  for (const Vec3& point : figure.points)
    next = reinterpret_cast<char*>(::new (next) Vec3(point) + 1);
  if (figure.form == Form::sphere) std::memcpy(next, &figure.radius, sizeof(double));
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
