#pragma once
// Members and marks as bytes, for checkpoints and for other processes.

#include <tropism/core/detail/marks.hpp>
#include <tropism/io/detail/checkpoints/codec.hpp>

namespace tropism::detail {

template <class Kind>
constexpr std::size_t size_without_fields() {
  if constexpr (Agent<Kind>) {
    constexpr std::size_t unit = alignof(Kind);
    return (sizeof(Identity) + sizeof(typename Kind::Vec) + unit - 1) / unit * unit;
  } else {
    return sizeof(Identity);
  }
}

/// A kind that lists its fields, or has none to list.
template <class Kind>
concept ListedKind = std::is_default_constructible_v<Kind> &&
    (ListsFields<Kind> || sizeof(Kind) == size_without_fields<Kind>());

template <class T>
concept ListedPart = HasFields<T> || std::is_empty_v<T> || Number<T> || FixedMatrix<T> ||
    Range<T> || is_pair<T> || is_tuple<T>;

/// A list that was whole when it was written leaves out a memory that its base has since gained.
template <class Kind, class Walker>
void walk_unlisted_gain([[maybe_unused]] Kind& member, [[maybe_unused]] Walker& walker) {
  if constexpr (HasGainedMemory<Kind>) {
    using Memory = decltype(member.memory);
    bool is_listed = false;
    read_fields(member, [&]<class T>(std::string_view, [[maybe_unused]] const T& field) {
      if constexpr (std::is_same_v<T, Memory>) is_listed |= &field == &member.memory;
    });
    if (!is_listed && knows_of<Memory>(walker)) walker("memory", member.memory);
  }
}

/// Hands an agent's position, and then any kind's other fields, to one of the codec's walkers.
template <class Kind, class Walker>
void walk_member(const Kind& member, Walker& walker) {
  auto& writable = const_cast<Kind&>(member);  // only a Decoder writes, and to what is not const
  walker.skipped = nullptr;
  if constexpr (Agent<Kind>) {
    walker("position", writable.position);
    walker.skipped = &member.position;
  }
  if constexpr (ListsFields<Kind>) writable.fields(walker);
  walk_unlisted_gain(writable, walker);
  walker.skipped = nullptr;
}

TROPISM_NOINLINE inline void put_identity(ByteWriter& out, const Identity& identity, bool waking) {
  out.fixed(identity.key, 8);
  out.natural(identity.serial);
  out.natural(identity.born());
  out.natural(identity.flags &
              (waking ? Identity::spawned : Identity::spawned | Identity::settled));
}

TROPISM_NOINLINE inline void get_identity(ByteReader& in, Identity& identity) {
  identity.key = in.fixed(8);
  identity.serial = in.natural();
  identity.set_born(in.natural((std::uint64_t{1} << 48) - 1));
  identity.flags = static_cast<std::uint8_t>(in.natural(Identity::spawned | Identity::settled));
}

/// `waking` says that a settled member has been woken since the last step.
template <class Kind>
void put_member(Encoder& encoder, const Kind& member, bool waking = false) {
  put_identity(encoder.out, Door::identity(member), waking);
  walk_member(member, encoder);
  encoder.vet(member);
}

template <class Kind>
Kind get_member(Decoder& decoder) {
  Kind member = blank<Kind>();
  get_identity(decoder.in, Door::identity(member));
  walk_member(member, decoder);
  if constexpr (requires { member.loaded(); }) member.loaded();
  return member;
}

/// The earliest format that holds them, so that as many releases as possible can read the file.
TROPISM_COLD inline std::uint64_t version_for(const Marks& marks) {
  bool are_basic = true;
  marks.for_each([&](const Figure& figure, const FigureOrigin&) { are_basic &= is_basic(figure); });
  return are_basic ? 1 : 2;
}

TROPISM_NOINLINE inline void put_mark(Encoder& encoder, const Figure& figure,
                                      const FigureOrigin& origin) {
  encoder.out.natural(origin.kind);
  encoder.out.fixed(origin.key, 8);
  encoder.out.natural(origin.step);
  encoder.out.natural(code_of(figure));
  encoder.out.natural(static_cast<std::uint64_t>(figure.dimension));
  encoder.put(figure.style.colour);
  encoder.put(figure.style.weight);
  encoder.out.natural(figure.points.size());
  for (const Vec3& point : figure.points)
    for (int axis = 0; axis < figure.dimension; ++axis) encoder.put(point[axis]);
  if (radius_count(figure.form) > 0) encoder.put(figure.radius);
  if (radius_count(figure.form) > 1) encoder.put(figure.end_radius);
  for (const std::uint32_t end : figure.loop_ends) encoder.out.natural(end);
}

inline bool can_have(Form form, std::size_t point_count) {
  if (form == Form::polygon || form == Form::polyline) return point_count > 0;
  if (form == Form::region) return point_count >= 3;
  return point_count == (form == Form::facet                           ? 3
                         : form == Form::point || form == Form::sphere ? 1
                                                                       : 2);
}

inline Buffer<std::uint32_t> get_loop_ends(ByteReader& in, std::size_t point_count) {
  Buffer<std::uint32_t> ends;
  for (std::uint64_t start = 0; start < point_count;) {
    const std::uint64_t end = in.natural(point_count);
    if (end < start + 3) fail({"a loop of a mark has fewer than 3 points"});
    ends.push(static_cast<std::uint32_t>(start = end));
  }
  return ends;
}

/// `points` is scratch space.
TROPISM_NOINLINE inline void get_mark(Decoder& decoder, std::size_t kind_count,
                                      Buffer<Vec3>& points, Scene::Visitor visit) {
  ByteReader& in = decoder.in;
  FigureOrigin origin;
  origin.kind = static_cast<Id>(in.natural(kind_count - 1));
  origin.key = in.fixed(8);
  origin.step = in.natural();
  const std::uint64_t code = in.natural(form_bits | unfilled_bit | of_solid_bit);
  const auto form = static_cast<Form>(code & form_bits);
  Figure figure{form, static_cast<int>(in.natural(3)), {}};
  figure.style.is_filled = (code & unfilled_bit) == 0;
  figure.is_of_solid = (code & of_solid_bit) != 0;
  if (form == Form::image || form > Form::facet || (figure.is_of_solid && form != Form::facet))
    fail({"a mark has the form ", code, ", which is not known"});
  decoder.get(figure.style.colour);
  decoder.get(figure.style.weight);
  std::size_t count = in.length();
  if (figure.dimension < (form == Form::facet ? 3 : 2) ||
      (form == Form::region && figure.dimension != 2) || !can_have(form, count))
    fail({"a mark has ", count, " points in ", figure.dimension, " dimensions"});
  for (points.clear(); count > 0; --count) {
    Vec3& point = points.push(Vec3(0, 0, 0));
    for (int axis = 0; axis < figure.dimension; ++axis) decoder.get(point[axis]);
  }
  figure.points = {points.data(), points.size()};
  if (radius_count(form) > 0) decoder.get(figure.radius);
  if (radius_count(form) > 1) decoder.get(figure.end_radius);
  const Buffer<std::uint32_t> ends = get_loop_ends(in, form == Form::region ? points.size() : 0);
  figure.loop_ends = {ends.data(), ends.size()};
  if (!is_finite(figure)) fail({"a mark is not finite"});
  visit(figure, origin);
}

}  // namespace tropism::detail
