#pragma once
// The rows of a sweep's journal. docs/data.md gives the format.
//
// A spreadsheet rounds numbers, turns text into dates, and changes encodings and line breaks. So
// each name and value is text to it, behind an apostrophe, with any byte that it might touch as
// %XX. Whatever is changed in spite of that fails the digest that ends each run.

#include <array>
#include <tropism/io/detail/data/sweep_bytes.hpp>
#include <tropism/io/detail/tables/numerals.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism::detail {

inline constexpr std::array<std::string_view, 6> journal_headings = {"run",  "entry", "name",
                                                                     "step", "type",  "value"};
/// In the order of Datum::Content.
inline constexpr std::array<std::string_view, 5> journal_types = {"empty", "signed", "unsigned",
                                                                  "real", "text"};

inline std::string guarded_cell(std::string_view text) {
  std::string cell = "'";
  for (const char& c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < ' ' || byte > '~' || std::string_view("%\",;|").find(c) != std::string_view::npos ||
        (c == ' ' && &c == &text.back())) {
      cell += {'%', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]};
    } else {
      cell += c;
    }
  }
  return cell;
}

/// The number that all of `text` spells.
template <class Whole>
std::optional<Whole> whole_in_cell(std::string_view text, int base = 10) {
  Whole value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(value)
                                                                  : std::nullopt;
}

inline std::string unguarded_cell(std::string_view cell) {
  std::string text;
  for (std::size_t i = cell.starts_with('\'') ? 1 : 0; i < cell.size(); ++i) {
    const auto byte =
        cell[i] == '%' ? whole_in_cell<unsigned>(cell.substr(i + 1, 2), 16) : std::nullopt;
    text += byte ? static_cast<char>(*byte) : cell[i];
    if (byte) i += 2;
  }
  return text;
}

/// A run or a step. They have no guard, so they may have become 1,000 or 1000.0.
inline std::optional<std::uint64_t> count_in_cell(std::string_view text) {
  if (const auto count = whole_in_cell<std::uint64_t>(text)) return count;
  for (const char mark : {'.', ','}) {
    const double real = read_real(plain_numeral(text, mark).value_or("")).value_or(-1);
    if (real >= 0 && real < 0x1p53 && real == std::floor(real))
      return static_cast<std::uint64_t>(real);
  }
  return std::nullopt;
}

/// Empty if the text is not of that type.
inline Datum datum_in_cell(std::string_view type, const std::string& text) {
  if (type == "signed") return whole_in_cell<std::int64_t>(text);
  if (type == "unsigned") return whole_in_cell<std::uint64_t>(text);
  if (type == "real") return text == "nan" ? Datum().number() : read_real(text);
  return type == "text" ? text : Datum();
}

inline std::string journal_row(const Piece& run, std::string_view entry, std::string_view name,
                               const Piece& step, const Datum& value) {
  return join({run, ",", entry, ",", guarded_cell(name), ",", step, ",",
               journal_types[value.content().index()], ",", guarded_cell(value.text()), "\n"});
}

inline std::uint64_t digest_of_text(std::uint64_t digest, std::string_view text) {
  for (const char c : text) digest = mix(digest, static_cast<unsigned char>(c));
  return digest;
}

inline std::uint64_t digest_of_sweep(const Sweep& sweep) {
  ByteWriter bytes;
  write_sweep(bytes, sweep);
  return digest_of_text(0, bytes.view());
}

/// All of a run's rows but the last, which has their digest.
inline std::string journal_entries(const SweepRow& row) {
  std::string rows;
  for (const auto& [name, value] : row.results)
    rows += journal_row(row.index, "result", name, "", value);
  for (const std::string& name : row.repeated)
    rows += journal_row(row.index, "repeated", name, "", {});
  for (const SweepRow::TimeSeries& series : row.series)
    for (const auto& [step, value] : series.samples)
      rows += journal_row(row.index, "series", series.name, step, value);
  if (row.error) rows += journal_row(row.index, "error", "", "", row.error);
  return rows;
}

}  // namespace tropism::detail
