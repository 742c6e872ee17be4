#pragma once
// From a row's cells into a member's fields: the reverse of flatten().

#include <tropism/core/detail/fields.hpp>
#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/tables/table.hpp>

namespace tropism::detail {

/// Calls `visitor.leaf(name, part)` for each column that flatten() could make of `value`. What an
/// optional holds goes through `visitor.optional(visit_it)`, which says whether it has a value.
template <class T, class Visitor>
void visit_leaves(std::string& name, T& value, Visitor& visitor) {
  const auto visit_part = [&](std::string_view inner, auto& field) {
    const NamePart part(name, inner);
    visit_leaves(name, field, visitor);
  };
  if constexpr (Number<T> || std::is_same_v<T, std::string> || is_handle<T>) {
    visitor.leaf(name, value);
  } else if constexpr (FixedMatrix<T>) {
    constexpr const char* axes[] = {"x", "y", "z"};
    for (int i = 0; i < T::SizeAtCompileTime; ++i)
      visit_part((T::SizeAtCompileTime <= 3 ? Piece(axes[i]) : Piece(i)).view(), value.data()[i]);
  } else if constexpr (Optional<T>) {
    T filled = value;
    if (!filled.has_value()) filled.emplace();
    const std::optional<bool> has_value =
        visitor.optional([&] { visit_leaves(name, *filled, visitor); });
    if (has_value) value = *has_value ? std::move(filled) : T();
  } else if constexpr (std::is_array_v<T> ||
                       (Range<T> && requires { std::tuple_size<T>::value; })) {
    for (std::size_t i = 0; i < std::size(value); ++i) visit_part(Piece(i).view(), value[i]);
  } else if constexpr (List<T>) {
    const NamePart part(name, "count");
    visitor.leaf(name, value);
  } else {
    visit_fields(value, visit_part);
    if constexpr (requires { value.loaded(); })
      if (visitor.has_read_any()) value.loaded();
  }
}

/// Without the apostrophe that csv_text() puts before a formula.
inline std::string text_of_written_cell(const TableCell& cell) {
  std::string text = cell.text();
  if (cell.is_quoted && text.starts_with('\'') && csv_text(text.substr(1)).starts_with("\"'") &&
      !text.starts_with("''"))
    text.erase(0, 1);
  return text;
}

template <class Whole>
Whole whole_in_cell(Table& table, const TableRow& row, std::size_t column) {
  if constexpr (std::is_same_v<Whole, bool>) {
    const std::string word = in_lower_case(row[column].trimmed());
    if (word == "true" || word == "yes") return true;
    if (word == "false" || word == "no") return false;
  }
  const std::string plain = table.numeral(row, column);
  using Widest = std::conditional_t<std::is_signed_v<Whole>, std::int64_t, std::uint64_t>;
  constexpr auto highest =
      static_cast<Widest>(~std::uint64_t{0} >> (64 - std::numeric_limits<Whole>::digits));
  constexpr Widest lowest = std::is_signed_v<Whole> ? ~highest : 0;
  Widest value = 0;
  const auto [end, error] = std::from_chars(plain.data(), plain.data() + plain.size(), value);
  bool is_whole = error == std::errc() && end == plain.data() + plain.size();
  if (!is_whole) {  // such as 3.0 or 1E+06
    const auto real = table.real<double>(row, column);
    is_whole = std::abs(real) < 0x1p53 && real == std::floor(real) && (real >= 0 || lowest != 0);
    if (is_whole) value = static_cast<Widest>(real);
  }
  if (!is_whole || std::cmp_less(value, lowest) || value > highest)
    table.refuse_cell(row, column, join({"is not a whole number from ", lowest, " to ", highest}));
  return static_cast<Whole>(value);
}

/// `scale` is the millimetres in the column's unit.
template <Number T>
T number_in_cell(Table& table, const TableRow& row, std::size_t column, double scale) {
  if constexpr (std::is_enum_v<T>) {
    return static_cast<T>(number_in_cell<std::underlying_type_t<T>>(table, row, column, scale));
  } else if constexpr (std::is_floating_point_v<T>) {
    using Real = std::conditional_t<std::is_same_v<T, float>, float, double>;
    const Real value = table.real<Real>(row, column);
    return static_cast<T>(scale == 1 ? value : value * scale);
  } else {
    if (scale != 1)
      table.refuse_cell(row, column,
                        "cannot become millimetres in a field of whole numbers; "
                        "set `columns` to give its heading no unit");
    using Whole = std::conditional_t<std::is_same_v<T, char>, unsigned char, T>;
    return static_cast<T>(whole_in_cell<Whole>(table, row, column));
  }
}

}  // namespace tropism::detail
