#pragma once
// Fields to bytes and back, and their types as text. All three walk a value in the same way.

#include <limits>
#include <tropism/core/detail/fields.hpp>
#include <tropism/io/detail/checkpoints/unlisted.hpp>
#include <tropism/io/detail/files/bytes.hpp>

namespace tropism::detail {

/// Its address stands for a type at run time.
template <class T>
inline char type_token = 0;

struct AnyHandle {
  const char* kind;  ///< a type_token
  Id index, generation;
};

template <class Kind>
AnyHandle any_handle(Handle<Kind> handle) {
  return {&type_token<Kind>, handle.index, handle.generation};
}

template <class Kind>
std::string_view name_of_target(Handle<Kind>) {
  return name_of_kind<Kind>();
}

/// The type that a number is stored as. The sign of a char differs between platforms.
template <Number T>
auto stored_number() {
  static_assert(!std::is_same_v<T, long double>, "A long double differs between platforms.");
  if constexpr (std::is_enum_v<T>) {
    return std::uint64_t{};
  } else if constexpr (std::is_same_v<T, char>) {
    return std::uint8_t{};
  } else {
    return T{};
  }
}

template <class T>
using StoredAs = decltype(stored_number<T>());

template <class Real>
using BitsOf = std::conditional_t<sizeof(Real) == 4, std::uint32_t, std::uint64_t>;

template <class T>
T blank() {
  static_assert(std::is_default_constructible_v<T>,
                "To be loaded, a kind or a field needs a default constructor.");
  return T();
}

/// What an item of a list is read into: a map's key is const only once it is in the map.
template <class Item>
struct Loadable {
  using type = Item;
};
template <class Key, class Value>
struct Loadable<std::pair<const Key, Value>> {
  using type = std::pair<Key, Value>;
};

/// For values whose description has no handle.
inline constexpr struct NoHandles {
  std::uint64_t operator()(AnyHandle) const { return 0; }
  AnyHandle operator()(const char* kind, std::uint64_t) const { return {kind, no_id, 0}; }
} no_handles;

/// Bounds the decoder's recursion.
inline void enter_list(int& depth) {
  if (++depth > 200) fail({"lists are nested more than 200 deep"});
}

struct Encoder {
  ByteWriter& out;
  Callback<std::uint64_t(AnyHandle)> number_of;
  bool vets = false;              ///< whether to throw for what a Decoder would refuse
  const void* skipped = nullptr;  ///< an agent's position, which is stored apart from its fields
  int depth = 0;

  /// A loaded() that is const only checks, so it can run on the original.
  template <class T>
  void vet([[maybe_unused]] const T& value) const {
    if constexpr (requires { value.loaded(); }) {
      if (vets) value.loaded();
    }
  }

  template <class T>
  void operator()(std::string_view, const T& value) {
    if (!(FixedMatrix<T> && &value == skipped)) put(value);
  }

  template <class T>
  void put(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      out.fixed(std::bit_cast<BitsOf<StoredAs<T>>>(value), sizeof(T));
    } else if constexpr (Number<T>) {
      const auto bits = static_cast<std::uint64_t>(static_cast<StoredAs<T>>(value));
      out.natural(std::is_signed_v<StoredAs<T>> ? bits << 1 ^ (0 - (bits >> 63)) : bits);
    } else if constexpr (std::is_same_v<T, std::string>) {
      out.text(value);
    } else if constexpr (is_handle<T>) {
      out.natural(number_of(any_handle(value)));
    } else if constexpr (FixedMatrix<T>) {
      for (int i = 0; i < T::SizeAtCompileTime; ++i) put(value.data()[i]);
    } else if constexpr (Optional<T>) {
      put(value.has_value());
      if (value.has_value()) put(*value);
    } else if constexpr (List<T>) {
      enter_list(depth);
      out.natural(static_cast<std::uint64_t>(std::size(value)));
      for (const ItemOf<T>& item : value) {
        const std::size_t before = out.view().size();
        put(item);
        if (out.view().size() == before) out.natural(0);  // so that a length can be checked
      }
      --depth;
    } else {
      read_fields(value, *this);
      vet(value);
    }
  }
};

struct Decoder {
  ByteReader& in;
  Callback<AnyHandle(const char* kind, std::uint64_t number)> handle_of;
  int checkpoint_edition = latest_edition;
  const void* skipped = nullptr;
  int depth = 0;

  template <class T>
  void operator()(std::string_view, T& value) {
    if (!(FixedMatrix<T> && &value == skipped)) get(value);
  }

  template <class T>
  void get(T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      value = std::bit_cast<T>(static_cast<BitsOf<T>>(in.fixed(sizeof(T))));
    } else if constexpr (std::is_enum_v<T>) {
      value = static_cast<T>(static_cast<std::underlying_type_t<T>>(in.natural()));
    } else if constexpr (Number<T>) {
      constexpr auto most = static_cast<std::uint64_t>((std::numeric_limits<StoredAs<T>>::max)());
      constexpr bool zigzag = std::is_signed_v<StoredAs<T>>;
      const std::uint64_t bits = in.natural(zigzag ? 2 * most + 1 : most);
      value = static_cast<T>(zigzag ? bits >> 1 ^ (0 - (bits & 1)) : bits);
    } else if constexpr (std::is_same_v<T, std::string>) {
      value = in.text();
    } else if constexpr (is_handle<T>) {
      const AnyHandle handle = handle_of(any_handle(value).kind, in.natural());
      value = {handle.index, handle.generation};
    } else if constexpr (FixedMatrix<T>) {
      for (int i = 0; i < T::SizeAtCompileTime; ++i) get(value.data()[i]);
    } else if constexpr (Optional<T>) {
      value.reset();
      if (in.natural(1) != 0) get(value.emplace(blank<typename T::value_type>()));
    } else if constexpr (List<T>) {
      enter_list(depth);
      get_list(value, in.length());
      --depth;
    } else {
      visit_fields(value, *this);
      if constexpr (requires { value.loaded(); }) value.loaded();
    }
  }

 private:
  template <class T>
  void get_item(T& item) {
    const std::uint64_t before = in.remaining();
    get(item);
    if (in.remaining() == before) in.natural(0);
  }

  /// A list grows as its items are read, so a false length costs no memory.
  template <class T>
  void get_list(T& list, std::size_t length) {
    if constexpr (requires { list.insert(list.end(), blank<ItemOf<T>>()); }) {
      for (list.clear(); length > 0; --length) {
        auto item = blank<typename Loadable<ItemOf<T>>::type>();
        get_item(item);
        list.insert(list.end(), std::move(item));
      }
    } else {
      using Size = decltype(std::size(list));
      if constexpr (requires { list.resize(Size{}); }) list.resize(static_cast<Size>(length));
      if (static_cast<Size>(length) != std::size(list))
        fail({"an array of ", std::size(list), " is stored with ", length});
      for (auto& item : list) get_item(item);
    }
  }
};

/// Spells out a type, as in `{velocity:f64*2,mates:[@Bird]}`.
struct Describer {
  int checkpoint_edition = latest_edition;
  std::string text = {};
  bool has_handles = false;
  const void* skipped = nullptr;
  Buffer<const char*> open = {};  ///< the type_tokens of the items being described

  template <class T>
  void operator()(std::string_view name, const T& value) {
    if (FixedMatrix<T> && &value == skipped) return;
    add({text.back() == '{' ? "" : ",", name, ":"});
    describe(value);
  }

  template <class T>
  void describe([[maybe_unused]] const T& value) {
    if constexpr (Number<T>) {
      add({std::is_same_v<T, float>        ? "f32"
           : std::is_same_v<T, double>     ? "f64"
           : std::is_same_v<T, bool>       ? "bool"
           : std::is_signed_v<StoredAs<T>> ? "int"
                                           : "uint"});
    } else if constexpr (std::is_same_v<T, std::string>) {
      add({"text"});
    } else if constexpr (is_handle<T>) {
      has_handles = true;
      add({"@", name_of_target(value)});
    } else if constexpr (FixedMatrix<T>) {
      describe(typename T::Scalar{});
      add({"*", int{T::SizeAtCompileTime}});
    } else if constexpr (Optional<T>) {
      describe_item<typename T::value_type>("?", "");
    } else if constexpr (List<T>) {
      describe_item<ItemOf<T>>("[", "]");
    } else {
      warn_if_unlisted<T>();
      add({"{"});
      read_fields(value, *this);
      add({"}"});
    }
  }

  TROPISM_COLD void add(std::initializer_list<Piece> pieces) { text += join(pieces); }

 private:
  template <class Item>
  void describe_item(const char* before, const char* after) {
    add({before});
    bool is_open = false;
    for (const char* token : open) is_open |= token == &type_token<Item>;
    open.push(&type_token<Item>);
    if (is_open) {
      add({"..."});
    } else {
      const Item item{};
      describe(*std::launder(&item));  // GCC would warn that a vector, which is not read, is unset
    }
    open.pop();
    add({after});
  }
};

}  // namespace tropism::detail
