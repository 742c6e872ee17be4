#pragma once
// Networks in the files that networkx, Gephi, SNAP and spreadsheets save.

#include <tropism/io/detail/edges/contents.hpp>
#include <tropism/io/detail/edges/reader.hpp>
#include <tropism/io/detail/edges/writer.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/files/whole_file.hpp>

namespace tropism {

/// A link for each row, and a node for each name or number. A bad or ambiguous file throws
/// "NAME: line N: cause".
inline EdgeList read_edge_list(const FilePath& path, const EdgeListSettings& settings = {}) {
  settings.validate();
  return detail::edge_list_in(detail::read_whole_file(path.string(), settings.max_bytes),
                              path.string(), settings);
}

/// For a program that takes tables of several sorts. It leaves notes and faults to the reader.
inline TableContents contents_of_table(const FilePath& path,
                                       const EdgeListSettings& settings = {}) {
  settings.validate();
  return detail::contents_in(detail::read_whole_file(path.string(), settings.max_bytes), settings);
}

/// A .csv or .tsv file is Gephi's table. Any other has blanks between its cells, as networkx's do.
inline void write_edge_list(const FilePath& path, const EdgeList& list) {
  const std::string extension =
      detail::heading_key(std::filesystem::path(path.string()).extension().string());
  const char separator = extension == "csv" ? ',' : extension == "tsv" ? '\t' : ' ';
  const std::string text = detail::edge_list_text(list, separator);
  detail::OutputFile file(path);
  file.write(text);
  file.commit();
}

}  // namespace tropism
