#pragma once
// The file from which a stopped sweep resumes. Runs are appended whole as they end, so a kill can
// spoil only the last. On resuming, the file is replaced by the runs that are sound.

#include <map>
#include <tropism/io/detail/data/recording.hpp>
#include <tropism/io/detail/data/sweep_entries.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/files/whole_file.hpp>
#include <tropism/io/detail/tables/headings.hpp>
#include <tropism/io/detail/tables/rows.hpp>
#include <tropism/io/detail/tables/table_text.hpp>

namespace tropism::detail {

class SweepJournal {
 public:
  SweepJournal(const FilePath& path, const Sweep& sweep)
      : path_(path.string()), sweep_(sweep), digest_(digest_of_sweep(sweep)), file_(path) {}

  /// Returns the runs that the file has, in order, and makes it ready for more.
  std::vector<SweepRow> resume(const std::function<void(const std::string&)>& note) {
    const FileRemarks remarks{path_, note};
    const FileStatus status = status_of(path_.c_str());
    if (status.exists && (!status.is_regular || descriptor_named(path_) >= 0))
      remarks.refuse({"a sweep's journal must be an ordinary file"});
    std::vector<SweepRow> rows =
        read(status.exists ? read_whole_file(path_, max_bytes) : "", remarks);
    if (rows.size() == sweep_.row_count()) return rows;
    OutputFile sound(path_);
    sound.write(opening());
    for (const SweepRow& row : rows) sound.write(rows_of(row));
    sound.commit();
    file_.append();
    return rows;
  }

  /// After a write that fails, it writes no more.
  void add(const SweepRow& row) {
    if (!std::exchange(is_writable_, false)) return;
    file_.write(rows_of(row));
    is_writable_ = true;
  }

  /// The sound runs in a journal's bytes.
  std::vector<SweepRow> read(std::string bytes, const FileRemarks& remarks) const {
    // A machine that loses its power may leave zeros in place of the last write.
    if (bytes.starts_with("run,")) bytes.erase(bytes.find_last_not_of('\0') + 1);
    if (opening().starts_with(bytes)) return {};
    const std::string text = table_text(std::move(bytes), remarks);
    RowCursor cursor(text, 0);
    const Columns columns = take_headings(cursor, remarks);
    Reading reading{sweep_.seeds, digest_};
    LineTally altered;
    std::size_t last_fault = 0;  // if it is the last row, a kill may have cut it short
    for (TableRow row; cursor.next(row);) {
      if (last_fault != 0) altered.add(last_fault);
      Cells cells;
      for (std::size_t i = 0; i < cells.size(); ++i) cells[i] = row[columns[i]].trimmed();
      if (cells[entry] == "sweep") take_sweep(cells, reading, remarks);
      last_fault = take(cells, reading) ? 0 : row.line;
    }
    if (!reading.has_sweep)
      remarks.refuse({"it has lost the row that says which sweep's journal it is"});
    if (last_fault != 0 && (text.ends_with('\n') || text.ends_with('\r')))
      altered.add(std::exchange(last_fault, 0));
    if (altered)
      remarks.note_loss({"it has been altered at ", altered.of("place"),
                         ", so rows are dropped and their runs done again"});
    if (reading.open || last_fault != 0)
      remarks.note({"passed over its last run, which was half written"});
    std::vector<SweepRow> rows;
    rows.reserve(reading.ended.size());
    for (auto& [index, row] : reading.ended) rows.push_back(std::move(row));
    return rows;
  }

 private:
  static constexpr auto max_bytes = static_cast<std::size_t>(sizeof(std::size_t) < 8 ? 1e9 : 2e10);
  enum Column : std::size_t { run, entry, name, step, type, value };
  using Columns = std::array<std::size_t, journal_headings.size()>;
  using Cells = std::array<std::string_view, journal_headings.size()>;

  struct Reading {
    std::size_t seeds;  ///< this and the digest are the file's, which may have fewer
    std::uint64_t digest;
    bool has_sweep = false;
    std::optional<SweepRow> open = {};
    std::map<std::size_t, SweepRow> ended = {};
  };

  std::string opening() const {
    return "run,entry,name,step,type,value\n" +
           journal_row("", "sweep", sweep_.version, "", digest_);
  }

  static std::uint64_t digest_of(std::uint64_t sweep, std::size_t index,
                                 const std::string& entries) {
    return digest_of_text(mix(sweep, index), entries);
  }

  std::string rows_of(const SweepRow& row) const {
    std::string label;
    for (std::size_t i = 0; i < sweep_.parameters.size(); ++i)
      label += join({sweep_.parameters[i].name, "=", sweep_.value_of(row.index, i).text(), " "});
    label += join({"seed=", sweep_.seed_of(row.index)});
    const std::string entries = journal_entries(row);
    return entries +
           journal_row(row.index, "end", label, "", digest_of(digest_, row.index, entries));
  }

  /// Leaves `cursor` after the header.
  static Columns take_headings(RowCursor& cursor, const FileRemarks& remarks) {
    LineTally titles;
    for (TableRow row; titles.count <= 100 && cursor.next(row); titles.add(row.line)) {
      std::vector<std::string> keys;
      for (const TableCell& cell : row.cells) keys.push_back(heading_key(cell.trimmed()));
      Columns columns;
      for (std::size_t i = 0; i < columns.size(); ++i)
        columns[i] = static_cast<std::size_t>(
            std::find(keys.begin(), keys.end(), journal_headings[i]) - keys.begin());
      if (std::count(columns.begin(), columns.end(), keys.size()) != 0) continue;
      if (titles) remarks.note({"passed over ", titles.of("title row")});
      if (std::erase(keys, ""); keys.size() > columns.size())
        remarks.note_loss({"it has columns that are no part of a journal, which are dropped"});
      return columns;
    }
    remarks.refuse(
        {"it is not a sweep's journal, whose columns are run, entry, name, step, type and value; "
         "give the journal a file of its own, apart from the table"});
  }

  /// Finds the number of seeds with which this sweep has the file's digest.
  void take_sweep(const Cells& cells, Reading& reading, const FileRemarks& remarks) const {
    reading.has_sweep = true;
    const std::string digest = unguarded_cell(cells[value]), version = unguarded_cell(cells[name]);
    if (digest == join({reading.digest})) return;
    constexpr const char* another = "it is the journal of another sweep: ";
    if (version != sweep_.version)
      remarks.refuse({another, "its version is ", quoted_text(version), ", not ",
                      quoted_text(sweep_.version)});
    Sweep other = sweep_;
    for (other.seeds = 1; other.seeds <= sweep_.seeds + 100; ++other.seeds) {
      reading.seeds = other.seeds;
      reading.digest = digest_of_sweep(other);
      if (digest != join({reading.digest})) continue;
      if (other.seeds <= sweep_.seeds) return;
      remarks.refuse(
          {another, "it has ", other.seeds, " seeds, and ", sweep_.seeds, " would lose runs"});
    }
    remarks.refuse({another, "its parameters or first seed differ, or it has far more seeds"});
  }

  /// Returns false if the row makes no sense, or shows that some run is not as it was written.
  bool take(const Cells& cells, Reading& reading) const {
    if (cells[entry] == "sweep" || cells == journal_headings) return true;
    const std::size_t runs = sweep_.row_count() / sweep_.seeds * reading.seeds;
    const std::uint64_t index = count_in_cell(cells[run]).value_or(runs);
    if (index >= runs) return false;
    const bool follows_on = !reading.open || reading.open->index == index;
    if (!reading.open || !follows_on) reading.open = SweepRow{static_cast<std::size_t>(index)};
    SweepRow& row = *reading.open;
    const std::string own_name = unguarded_cell(cells[name]);
    const Datum datum = datum_in_cell(cells[type], unguarded_cell(cells[value]));
    if (cells[entry] == "result") {
      row.results.push_back({own_name, datum});
    } else if (cells[entry] == "repeated") {
      row.repeated.push_back(own_name);
    } else if (cells[entry] == "series") {
      if (row.series.empty() || row.series.back().name != own_name)
        row.series.push_back({own_name});
      row.series.back().samples.push_back({count_in_cell(cells[step]).value_or(0), datum});
    } else if (cells[entry] == "error") {
      row.error = datum.text();
    } else {
      const bool is_sound =
          datum.text() == join({digest_of(reading.digest, row.index, journal_entries(row))});
      row.index = row.index / reading.seeds * sweep_.seeds + row.index % reading.seeds;
      if (is_sound) reading.ended.try_emplace(row.index, std::move(row));
      reading.open.reset();
      return is_sound && follows_on;
    }
    return follows_on;
  }

  std::string path_;
  const Sweep& sweep_;
  std::uint64_t digest_;
  Recording file_;
  bool is_writable_ = true;
};

}  // namespace tropism::detail
