#pragma once
// A sweep's rows as bytes, to send between processes. Numbers are 64 bits, lowest byte first, and
// text is its length and then its bytes. A row is its index, its error as a datum, the number of
// its results, and each one's name and datum. A datum is the index of its type in Datum::Content,
// and then its value if it has one.

#include <bit>
#include <tropism/io/sweep_grid.hpp>

namespace tropism::detail {

struct SweepWriter {
  std::string bytes;

  void put(std::monostate) {}
  void put(std::uint64_t number) {
    for (int shift = 0; shift < 64; shift += 8) bytes += static_cast<char>(number >> shift & 255);
  }
  void put(std::int64_t number) { put(static_cast<std::uint64_t>(number)); }
  void put(double number) { put(std::bit_cast<std::uint64_t>(number)); }
  void put(const std::string& text) {
    put(std::uint64_t{text.size()});
    bytes += text;
  }

  void put_datum(const Datum& datum) {
    put(std::uint64_t{datum.content().index()});
    std::visit([this](const auto& value) { this->put(value); }, datum.content());
  }

  void put_row(const SweepRow& row) {
    put(std::uint64_t{row.index});
    put_datum(row.error);
    put(std::uint64_t{row.results.size()});
    for (const SweepRow::Result& result : row.results) {
      put(result.name);
      put_datum(result.value);
    }
  }

  /// Only to compare sweeps by.
  void put_sweep(const Sweep& sweep) {
    put(std::uint64_t{sweep.seeds});
    put(sweep.first_seed);
    for (const SweepParameter& parameter : sweep.parameters) {
      put(parameter.name);
      put(std::uint64_t{parameter.values.size()});
      for (const Datum& value : parameter.values) put_datum(value);
    }
  }
};

struct SweepReader {
  std::string_view bytes;

  std::string_view take(std::uint64_t count) {
    if (count > bytes.size()) fail({"the bytes of a sweep's row end too soon"});
    const std::string_view taken = bytes.substr(0, static_cast<std::size_t>(count));
    bytes.remove_prefix(taken.size());
    return taken;
  }

  std::uint64_t take_number() {
    std::uint64_t value = 0;
    for (const char byte : take(8))
      value = value >> 8 | std::uint64_t{static_cast<unsigned char>(byte)} << 56;
    return value;
  }

  Datum take_datum() {
    switch (take_number()) {
      case 0: return {};
      case 1: return static_cast<std::int64_t>(take_number());
      case 2: return take_number();
      case 3: return std::bit_cast<double>(take_number());
      case 4: return take(take_number());
      default: fail({"the bytes of a sweep's row hold a value of no known type"});
    }
  }

  SweepRow take_row() {
    SweepRow row{static_cast<std::size_t>(take_number())};
    if (const Datum error = take_datum(); !error.is_empty()) row.error = error.text();
    for (std::uint64_t left = take_number(); left > 0; --left) {
      std::string name(take(take_number()));
      row.results.push_back({std::move(name), take_datum()});
    }
    return row;
  }
};

}  // namespace tropism::detail
