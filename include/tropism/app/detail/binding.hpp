#pragma once
// From variables, and the fields of settings, to options.

#include <algorithm>
#include <functional>
#include <limits>
#include <tropism/app/detail/option_table.hpp>
#include <tropism/app/detail/words.hpp>
#include <tropism/core/detail/fields.hpp>
#include <tropism/geometry/colour.hpp>

namespace tropism::detail::app {

template <class T>
concept Plain = Number<T> || std::is_same_v<T, Colour> || std::is_same_v<T, std::string>;

template <class T>
inline constexpr bool is_optional_number = false;
template <class T>
inline constexpr bool is_optional_number<std::optional<T>> = Number<T> && !std::is_same_v<T, bool>;

/// What one word can stand for.
template <class T>
concept Wordable = Plain<T> || is_optional_number<T>;

template <Wordable T>
constexpr Option::Type type_of() {
  if constexpr (is_optional_number<T>) {
    return type_of<typename T::value_type>();
  } else {
    return std::is_same_v<T, bool>       ? Option::Type::flag
           : std::is_floating_point_v<T> ? Option::Type::real
           : Number<T>                   ? Option::Type::whole
           : std::is_same_v<T, Colour>   ? Option::Type::colour
                                         : Option::Type::text;
  }
}

template <Wordable T>
T value_from([[maybe_unused]] const std::string& name, const std::string& word) {
  if constexpr (is_optional_number<T>) {
    return word == "none" ? T() : T(value_from<typename T::value_type>(name, word));
  } else if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(value_from<std::underlying_type_t<T>>(name, word));
  } else if constexpr (std::is_same_v<T, bool>) {
    return truth_of(name, word);
  } else if constexpr (std::is_same_v<T, Colour>) {
    const std::array<float, 4> channels = channels_of(name, word);
    return {channels[0], channels[1], channels[2], channels[3]};
  } else if constexpr (std::is_same_v<T, std::string>) {
    return word;
  } else {
    constexpr T largest = (std::numeric_limits<T>::max)();
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<T>(real_of(name, word, static_cast<double>(largest)));
    } else if constexpr (std::is_signed_v<T>) {
      return static_cast<T>(signed_of(name, word, largest));
    } else {
      return static_cast<T>(unsigned_of(name, word, largest));
    }
  }
}

/// value_from() gives the value back exactly.
template <Wordable T>
std::string word_for(const T& value) {
  if constexpr (is_optional_number<T>) {
    return value ? word_for(*value) : "none";
  } else if constexpr (std::is_enum_v<T>) {
    return word_for(static_cast<std::underlying_type_t<T>>(value));
  } else if constexpr (std::is_same_v<T, bool>) {
    return value ? "true" : "false";
  } else if constexpr (std::is_same_v<T, Colour>) {
    return colour_text({value.red, value.green, value.blue, value.alpha});
  } else {
    return join({value});
  }
}

template <Wordable T>
void read_variable(const Option& option, const std::string& word) {
  *static_cast<T*>(option.variable) = value_from<T>(option.name, word);
}

template <Wordable T>
std::string show_variable(const Option& option) {
  return word_for(*static_cast<const T*>(option.variable));
}

template <class Enum>
void read_chosen(const Option& option, const std::string& word) {
  *static_cast<Enum*>(option.variable) = static_cast<Enum>(option.place_of(word));
}

template <class Enum>
std::string show_chosen(const Option& option) {
  const auto place = static_cast<std::size_t>(*static_cast<const Enum*>(option.variable));
  if (place >= option.choices.size())
    fail({"choice() has no word for the default of ", option.name});
  return option.choices[place];
}

/// The reference lasts until the next option is added.
template <Wordable T>
TROPISM_COLD Option& add_variable(OptionTable& table, const std::string& name, T& variable,
                                  const std::string& help) {
  return table.add(name, help,
                   {.type = type_of<T>(),
                    .may_be_none = is_optional_number<T>,
                    .variable = &variable,
                    .read = read_variable<T>,
                    .show = show_variable<T>});
}

template <class T>
concept FixedArray = std::is_array_v<T> ||(Range<T>&& requires { std::tuple_size<T>::value; });

/// Such as a Path or a Region, whose fields must agree with each other.
template <class T>
concept IsRebuiltOnLoading = requires(T& value) {
  value.loaded();
};

/// The visitor of a settings struct's fields(). It passes over what no word can stand for.
class SettingBinder {
 public:
  template <class Settings>
  static void bind_all(OptionTable& table, Settings& settings, const std::string& prefix) {
    SettingBinder binder(table, &settings, &settings + 1, prefix);
    visit_fields(settings, binder);
  }

  template <class T>
  TROPISM_COLD void operator()(std::string_view name, T& field) {
    if constexpr (!std::is_const_v<T>) {
      const std::size_t size = path_.size();
      // A list of policies numbers them, and their types say more.
      const bool is_policy = HasFields<T> && !Plain<T> && !name.empty() && name[0] <= '9';
      enter(is_policy ? name_of_kind<T>() : name, is_policy);
      add(field);
      path_.resize(size);
    }
  }

 private:
  SettingBinder(OptionTable& table, const void* begin, const void* end, const std::string& prefix)
      : table_(table), begin_(begin), end_(end) {
    enter(prefix, false);
  }

  TROPISM_COLD void enter(std::string_view name, bool is_policy) {
    const std::string part = dashed(name);
    if (part.empty()) return;
    path_.append(1, '-') += part;
    if (!is_policy) return;
    policies_.push_back(path_);
    const auto copies = std::count(policies_.begin(), policies_.end(), path_);
    if (copies > 1) path_ += join({"-", copies});
  }

  template <class T>
  void add([[maybe_unused]] T& value) {
    if constexpr (Wordable<T>) {
      // Some fields() list a local copy, which an option must not point to.
      if (std::less<const void*>()(&value, begin_) || !std::less<const void*>()(&value, end_))
        return;
      add_variable(table_, '-' + path_, value, "").is_automatic = true;
    } else if constexpr (FixedMatrix<T>) {
      if constexpr (T::SizeAtCompileTime <= 3)
        for (int i = 0; i < T::SizeAtCompileTime; ++i) (*this)({&"xyz"[i], 1}, value.data()[i]);
    } else if constexpr (FixedArray<T> && !HasFields<T>) {
      if (std::size(value) > longest_array) return;
      for (std::size_t i = 0; i < std::size(value); ++i) {
        const std::size_t size = path_.size();
        path_ += join({"-", i});
        add(value[i]);
        path_.resize(size);
      }
    } else if constexpr ((HasFields<T> && !IsRebuiltOnLoading<T>) || is_pair<T> || is_tuple<T>) {
      visit_fields(value, *this);
    }
  }

  static constexpr std::size_t longest_array = 16;

  OptionTable& table_;
  const void *begin_, *end_;
  std::string path_;
  std::vector<std::string> policies_;
};

}  // namespace tropism::detail::app
