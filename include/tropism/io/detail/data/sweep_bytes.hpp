#pragma once
// A sweep's rows as bytes, to send between processes. A row is its index, its error as a datum, the
// number of its results, and each one's name and datum; then its series and its repeated names, in
// the same way. A datum is the index of its type in Datum::Content, and then its value if it has
// one.

#include <bit>
#include <tropism/io/detail/files/bytes.hpp>
#include <tropism/io/sweep_grid.hpp>

namespace tropism::detail {

inline void write_datum(ByteWriter& out, const Datum& datum) {
  const auto write = [&out]<class T>([[maybe_unused]] const T& value) {
    if constexpr (std::is_same_v<T, std::string>) out.text(value);
    if constexpr (std::is_arithmetic_v<T>) out.fixed(std::bit_cast<std::uint64_t>(value), 8);
  };
  out.natural(datum.content().index());
  std::visit(write, datum.content());
}

inline Datum read_datum(ByteReader& in) {
  switch (in.natural()) {
    case 0: return {};
    case 1: return static_cast<std::int64_t>(in.fixed(8));
    case 2: return in.fixed(8);
    case 3: return std::bit_cast<double>(in.fixed(8));
    case 4: return in.text();
    default: fail({"the bytes of a sweep's row hold a value of no known type"});
  }
}

inline void write_row(ByteWriter& out, const SweepRow& row) {
  out.natural(row.index);
  write_datum(out, row.error);
  out.natural(row.results.size());
  for (const SweepRow::Result& result : row.results) {
    out.text(result.name);
    write_datum(out, result.value);
  }
  out.natural(row.series.size());
  for (const SweepRow::TimeSeries& series : row.series) {
    out.text(series.name);
    out.natural(series.samples.size());
    for (const SweepRow::Sample& sample : series.samples) {
      out.natural(sample.step);
      write_datum(out, sample.value);
    }
  }
  out.natural(row.repeated.size());
  for (const std::string& name : row.repeated) out.text(name);
}

inline SweepRow read_row(ByteReader& in) {
  SweepRow row{static_cast<std::size_t>(in.natural(SIZE_MAX))};
  if (const Datum error = read_datum(in); !error.is_empty()) row.error = error.text();
  for (std::size_t left = in.length(); left > 0; --left) {
    std::string name = in.text();
    row.results.push_back({std::move(name), read_datum(in)});
  }
  row.series.resize(in.length());
  for (SweepRow::TimeSeries& series : row.series) {
    series.name = in.text();
    series.samples.resize(in.length());
    for (SweepRow::Sample& sample : series.samples) sample = {in.natural(), read_datum(in)};
  }
  row.repeated.resize(in.length());
  for (std::string& name : row.repeated) name = in.text();
  return row;
}

/// Only to compare sweeps by. Journals hold a digest of it, so it must not change.
inline void write_sweep(ByteWriter& out, const Sweep& sweep) {
  out.natural(sweep.seeds);
  out.natural(sweep.first_seed);
  out.natural(sweep.is_listed ? 1 : 0);
  out.text(sweep.version);
  for (const SweepParameter& parameter : sweep.parameters) {
    out.text(parameter.name);
    out.natural(parameter.values.size());
    for (const Datum& value : parameter.values) write_datum(out, value);
  }
}

}  // namespace tropism::detail
