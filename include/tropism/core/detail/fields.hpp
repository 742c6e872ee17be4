#pragma once
// Reading a field list. A field is a number, an enum, a string, a Handle, a fixed-size Eigen
// vector or matrix, an optional, pair, tuple or range of fields, or a struct with its own fields().

#include <bit>
#include <iterator>
#include <string>
#include <tropism/core/detail/traits.hpp>
#include <tropism/core/scene.hpp>
#include <tropism/detail/editions.hpp>
#include <tropism/random/detail/mix.hpp>
#include <tuple>

namespace tropism::detail {

struct IgnoreFields {
  void operator()(std::string_view, auto&) const {}
};

template <class T>
concept HasFields = requires(T& value, IgnoreFields& field) {
  value.fields(field);
};
template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <class T>
concept FixedMatrix = T::SizeAtCompileTime >
0;
template <class T>
concept Optional = requires(const T& value) {
  value.has_value();
};
template <class T>
concept Range = requires(const T& value) {
  std::size(value);
  std::begin(value);
};

template <class T>
concept List = Range<T> && !HasFields<T> && !FixedMatrix<T>;

template <class T>
using ItemOf = std::iter_value_t<decltype(std::begin(std::declval<T&>()))>;

template <class T>
inline constexpr bool is_pair = false;
template <class First, class Second>
inline constexpr bool is_pair<std::pair<First, Second>> = true;

template <class T>
inline constexpr bool is_tuple = false;
template <class... Types>
inline constexpr bool is_tuple<std::tuple<Types...>> = true;

/// Calls `visit(name, field)` for each field of a struct, a pair or a tuple.
template <class T, class Visit>
void visit_fields([[maybe_unused]] T& value, [[maybe_unused]] Visit& visit) {
  if constexpr (HasFields<T>) {
    if (knows_of<T>(visit)) value.fields(visit);
  } else if constexpr (is_pair<T>) {
    visit("first", value.first);
    visit("second", value.second);
  } else if constexpr (is_tuple<T>) {
    [[maybe_unused]] int index = 0;
    std::apply([&](auto&... parts) { (visit(Piece(index++).view(), parts), ...); }, value);
  } else {
    static_assert(std::is_empty_v<T>,
                  "A field must be a number, enum, string, Handle, Eigen vector, optional, pair, "
                  "tuple or range, or have `void fields(auto& field)`.");
  }
}

/// fields() is not const, so that one list can also load; readers promise not to write.
template <class T, class Visit>
void read_fields(const T& value, Visit&& visit) {
  visit_fields(const_cast<T&>(value), visit);
}

template <Number T>
FieldValue value_of(T number) {
  if constexpr (std::is_enum_v<T>) {
    return value_of(static_cast<std::underlying_type_t<T>>(number));
  } else if constexpr (std::is_floating_point_v<T>) {
    return {std::is_same_v<T, float> ? FieldValue::Type::single : FieldValue::Type::real,
            static_cast<double>(number)};
  } else if constexpr (std::is_same_v<T, char>) {  // its sign differs between platforms
    return value_of(static_cast<unsigned char>(number));
  } else {
    return {std::is_signed_v<T> ? FieldValue::Type::integer : FieldValue::Type::natural, 0,
            static_cast<std::uint64_t>(number)};
  }
}

/// Folds values into a hash. `State` turns a handle into its target's key.
template <class State>
struct Digest {
  const State& state;
  std::uint64_t bits = 0;

  static constexpr bool is_hashing = true;
  void operator()(std::string_view, const auto& field) { add(field); }

  template <class T>
  void add(const T& value) {
    if constexpr (Number<T>) {
      const FieldValue number = value_of(value);
      // A NaN's sign and payload differ between processors.
      bits = mix(bits, std::isnan(number.real)
                           ? 1
                           : number.bits ^ std::bit_cast<std::uint64_t>(number.real));
    } else if constexpr (is_handle<T>) {
      add(state.key_of(value));
    } else if constexpr (FixedMatrix<T>) {
      for (int i = 0; i < T::SizeAtCompileTime; ++i) add(value.data()[i]);
    } else if constexpr (Optional<T>) {
      add(value.has_value());
      if (value.has_value()) add(*value);
    } else if constexpr (List<T> && requires { typename T::hasher; }) {
      std::uint64_t sum = 0;  // an unordered container's order follows its history and platform
      for (const ItemOf<T>& item : value) {
        Digest own{state, 1};
        own.add(item);
        sum += own.bits;
      }
      add(sum);
    } else if constexpr (List<T>) {
      add(std::size(value));
      for (const ItemOf<T>& item : value) add(item);
    } else if (!is_unused_gain(value)) {
      read_fields(value, *this);
    }
  }
};

/// Makes "velocity" into "velocity_x" while it lasts.
class NamePart {
 public:
  TROPISM_NOINLINE NamePart(std::string& name, std::string_view part)
      : name_(name), size_(name.size()) {
    if (size_ != 0) name += '_';
    name += part;
  }
  NamePart(const NamePart&) = delete;
  ~NamePart() { name_.erase(size_); }

 private:
  std::string& name_;
  std::size_t size_;
};

/// Hands over a value as named columns. A range of varying length gives its length alone.
template <class State, class T>
void flatten(const State& state, std::string& name, const T& value, FieldSink sink) {
  if constexpr (Number<T>) {
    sink(name, value_of(value));
  } else if constexpr (std::is_same_v<T, std::string>) {
    sink(name, {FieldValue::Type::text, 0, 0, value});
  } else if constexpr (is_handle<T>) {
    if (const std::uint64_t key = state.key_of(value); key != 0) sink(name, value_of(key));
  } else if constexpr (FixedMatrix<T>) {
    constexpr const char* axes[] = {"x", "y", "z"};
    for (int i = 0; i < T::SizeAtCompileTime; ++i) {
      const NamePart part(name, (T::SizeAtCompileTime <= 3 ? Piece(axes[i]) : Piece(i)).view());
      flatten(state, name, value.data()[i], sink);
    }
  } else if constexpr (Optional<T>) {
    if (value.has_value()) flatten(state, name, *value, sink);
  } else if constexpr (std::is_array_v<T> ||
                       (Range<T> && requires { std::tuple_size<T>::value; })) {
    for (std::size_t i = 0; i < std::size(value); ++i) {
      const NamePart part(name, Piece(i).view());
      flatten(state, name, value[i], sink);
    }
  } else if constexpr (List<T>) {
    const NamePart part(name, "count");
    sink(name, value_of(std::size(value)));
  } else {
    read_fields(value, [&](std::string_view inner, const auto& field) {
      const NamePart part(name, inner);
      flatten(state, name, field, sink);
    });
  }
}

}  // namespace tropism::detail
