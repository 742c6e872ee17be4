#pragma once
// What writers read. A World, a Drawing, a Region and a Mesh each convert to a Scene.

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <tropism/geometry/figure.hpp>
#include <tropism/space/space.hpp>
#include <vector>

namespace tropism {

/// One number or text of a field list.
struct FieldValue {
  enum class Type { real, single, integer, natural, text } type;
  double real = 0;         ///< for `real`, and for `single`, which was a float
  std::uint64_t bits = 0;  ///< for `natural`, and for `integer` in two's complement
  std::string_view text = {};
};

/// Receives a member's fields, flattened to names such as "velocity_x".
using FieldSink = Callback<void(std::string_view name, const FieldValue& value)>;

/// Who made a figure.
struct FigureOrigin {
  std::uint32_t kind = 0;  ///< an index into Scene::kind_name
  std::uint64_t key = 0;
  std::uint64_t step = 0;  ///< when a mark was left, or when a member was born
  bool is_mark = true;     ///< a mark never changes; anything else is a member's current shape
  bool has_acted = true;   ///< false for a member that was added and has not been through a step
  const Callback<void(FieldSink)>* values = nullptr;  ///< lists a member's fields, if it has any
  const Callback<std::uint64_t()>* digest =
      nullptr;  ///< of those fields; quicker than listing them
};

/// The living members of one kind, whether or not they show.
struct KindCount {
  std::size_t count = 0;
  bool is_agent = false;  ///< otherwise they are dynamics
};

namespace detail {
template <class Source>
concept NamesKinds =
    std::same_as<decltype(std::declval<const Source&>().kind_name(0)), std::string_view>;
}  // namespace detail

/// A view of figures, which can be read any number of times. It must not outlive its source.
class Scene {
 public:
  using Visitor = Callback<void(const Figure&, const FigureOrigin&)>;
  using MemberVisitor = Callback<void(const FigureOrigin&)>;

  template <class Source>
  requires requires(const Source& source, Visitor visit) { source.for_each_figure(visit); }
  Scene(const Source& source)
      : source_(&source), visit_([](const void* self, Visitor visit) {
          static_cast<const Source*>(self)->for_each_figure(visit);
        }) {
    if constexpr (detail::NamesKinds<Source>)
      kind_name_ = [](const void* self, std::uint32_t kind) {
        return static_cast<const Source*>(self)->kind_name(kind);
      };
    if constexpr (requires { source.has_named_layers(); })
      has_named_layers_ = source.has_named_layers();
    if constexpr (requires { source.space(); }) space_ = source.space();
    if constexpr (requires { source.now(); }) now_ = source.now();
    if constexpr (requires { source.count(); }) population_ = source.count();
    if constexpr (requires { kind_counts_ = source.kind_counts(); })
      kind_counts_ = source.kind_counts();
    if constexpr (requires(MemberVisitor visit) { source.for_each_shapeless(visit); })
      visit_shapeless_ = [](const void* self, MemberVisitor visit) {
        static_cast<const Source*>(self)->for_each_shapeless(visit);
      };
  }

  /// Marks in the order that they were left, then current shapes in creation order.
  void for_each(Visitor visit) const {
    if (!only_marks_ && only_kind_.empty()) return visit_(source_, visit);
    visit_(source_, [&](const Figure& figure, const FigureOrigin& origin) {
      if (keeps(origin)) visit(figure, origin);
    });
  }
  /// The dynamics that list fields and have no show(), kind by kind in creation order.
  void for_each_shapeless(MemberVisitor visit) const {
    if (visit_shapeless_ == nullptr) return;
    visit_shapeless_(source_, [&](const FigureOrigin& origin) {
      if (keeps(origin)) visit(origin);
    });
  }

  /// Its marks alone, such as trails without their vehicles.
  Scene marks() const {
    Scene part = *this;
    part.only_marks_ = true;
    return part;
  }

  /// The figures of the kinds or the layer of that name. It throws if there is no such name.
  Scene only(std::string_view name) const {
    Scene part = *this;
    for (std::uint32_t kind = 0; kind < kind_counts_.size(); ++kind)
      if (kind_name(kind) == name) part.only_kind_ = name;
    if (kind_counts_.empty())
      for_each([&](const Figure&, const FigureOrigin& origin) {
        if (kind_name(origin.kind) == name) part.only_kind_ = name;
      });
    if (name.empty() || part.only_kind_ != name || (!only_kind_.empty() && only_kind_ != name))
      detail::fail({"the scene has no kind or layer named '", name, "'"});
    return part;
  }

  std::string_view kind_name(std::uint32_t kind) const {
    return kind_name_ != nullptr ? kind_name_(source_, kind) : "Drawing";
  }
  /// Whether its kinds are the layers of a drawing, which come one after another.
  bool has_named_layers() const { return has_named_layers_; }
  const Space& space() const { return space_; }
  std::uint64_t now() const { return now_; }
  /// A world's living members, whether or not they show.
  std::size_t population() const { return population_; }
  /// The same for each kind. It is empty if the source does not say.
  const std::vector<KindCount>& kind_counts() const { return kind_counts_; }

 private:
  bool keeps(const FigureOrigin& origin) const {
    return (origin.is_mark || !only_marks_) &&
           (only_kind_.empty() || kind_name(origin.kind) == only_kind_);
  }

  const void* source_;
  void (*visit_)(const void*, Visitor);
  void (*visit_shapeless_)(const void*, MemberVisitor) = nullptr;
  std::string_view (*kind_name_)(const void*, std::uint32_t) = nullptr;
  bool has_named_layers_ = false, only_marks_ = false;
  std::string only_kind_;
  Space space_;
  std::uint64_t now_ = 0;
  std::size_t population_ = 0;
  std::vector<KindCount> kind_counts_;
};

}  // namespace tropism
