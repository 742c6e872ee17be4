#pragma once

#include <tropism/io/detail/edges/layout.hpp>
#include <tropism/io/detail/edges/weights.hpp>
#include <tropism/space/edge_list.hpp>
#include <unordered_map>

namespace tropism::detail {

class EdgeListReader {
 public:
  EdgeListReader(std::string_view text, const EdgeListSettings& settings,
                 const FileRemarks& remarks)
      : text_(text),
        settings_(settings),
        remarks_(remarks),
        layout_(text, settings, remarks),
        decimal_mark_(settings.decimal_mark),
        unused_(layout_.width) {}

  EdgeList read() && {
    find_weight_column();
    find_weight_attribute();
    RowCursor cursor(text_, layout_.separator);
    for (TableRow row; cursor.next(row);) {
      if (is_comment(row)) {
        take_comment(row);
      } else if (row.line > layout_.top_lines) {
        take_row(row);
      }
    }
    if (numbers_.empty() && layout_.header.cells.empty() && !comments_ && !like_links_)
      remarks_.refuse({"it has no rows"});
    if (2 * ends_in_real_.count > list_.links.size())
      remarks_.refuse({"the targets seem to end in weights, in ", ends_in_real_.of("row"), "; ",
                       use_tabs, ", or set `separator`"});
    settle_direction();
    settle_names();
    report();
    return std::move(list_);
  }

 private:
  static constexpr const char* use_tabs = R"(have networkx write it with delimiter="\t")";

  std::string remedy_for_names() const {
    return join({"quote any names that have a separator, ",
                 layout_.header.line == 0 ? join({use_tabs, ", "}) : "", "or set `columns`"});
  }

  /// Calls `visit(row)` for those below the header, while it returns true.
  void scan(const auto& visit) const {
    RowCursor cursor(text_, layout_.separator);
    for (TableRow row; cursor.next(row);)
      if (row.line > layout_.top_lines && !is_comment(row) && !repeats_header(row) && !visit(row))
        return;
  }

  void find_weight_column() {
    EdgeColumns& at = layout_.columns;
    const std::vector<std::string>& titles = layout_.titles;
    if (at.weight != EdgeColumns::none || titles.size() < 3 || !settings_.columns.empty()) return;
    WeightSearch search;
    scan([&](const TableRow& row) {
      for (std::size_t i = 0; i < titles.size(); ++i)
        if (i != at.from && i != at.to && i != at.type) search.add(titles[i], row[i].trimmed());
      return true;
    });
    const std::string_view title = search.sole(remarks_, "call one \"weight\" in `columns`");
    for (std::size_t i = 0; i < titles.size(); ++i)
      if (!title.empty() && titles[i] == title && i != at.from && i != at.to) at.weight = i;
  }

  void find_weight_attribute() {
    if (text_.find('{') == std::string_view::npos) return;
    const std::size_t last = (std::max)(layout_.columns.from, layout_.columns.to) + 1;
    WeightSearch search;
    bool has_weight = false;
    scan([&](const TableRow& row) {
      if (!row[last].trimmed().starts_with('{')) return true;
      const LinkAttributes attributes(row_text_from(row, last));
      for (const auto& [key, value] : attributes.entries) search.add(key, value);
      has_weight = !attributes["weight"].empty();
      return !has_weight;
    });
    if (has_weight) return;
    const std::string_view key = search.sole(remarks_, "call one 'weight'");
    if (key.empty()) return;
    weight_key_ = key;
    remarks_.note({"took attribute ", quoted_name(key), " as the weight"});
  }

  /// networkx quotes no names, so a separator in one moves the attributes or the weight.
  void check_for_split_names(const TableRow& row) {
    if (!layout_.titles.empty() || row.cells.empty() || row.cells.back().is_quoted) return;
    const std::string_view text = row_text_from(row, 0), last = row.cells.back().trimmed();
    const bool has_attributes =
        text.ends_with("{}") || (text.ends_with('}') && text.find("{'") < text.size());
    if (has_attributes && (row.cells.size() > 2 || !last.starts_with('{')))
      remarks_.refuse_line(
          row.line, {"its names cannot be told apart in ", quoted_name(text), "; ", use_tabs});
    if (settings_.separator != 0 || layout_.separator != ',' || row.cells.size() != 2) return;
    const std::string_view word = last.substr(last.rfind(' ') + 1);
    if (last.find(' ') != last.rfind(' ') && word.find('.') < word.size() && is_numeral(word))
      ends_in_real_.add(row.line);
  }

  /// Under a table's header, #tag is a name.
  bool is_comment(const TableRow& row) const {
    const bool is_in_table =
        layout_.separator != ' ' && layout_.header.line != 0 && row.line > layout_.header.line;
    return is_in_table && row.cells.size() > 1 ? row.is_comment : is_edge_comment(row);
  }

  /// SNAP's say "Directed graph", and KONECT's "asym".
  void take_comment(const TableRow& row) {
    TextCursor words{row_text_from(row, 0)};
    if (words.rest.find_first_of("\r\n") != std::string_view::npos)
      remarks_.refuse_line(row.line, {"a quote in this comment runs on into the next line"});
    words.take_while([](char c) { return c == '#' || c == '%' || c == ' '; });
    if (numbers_.empty() && (words.skip("directed") ? !says_no(words) : words.skip("asym ")))
      list_.is_directed = true;
    (could_be_link(row) ? like_links_ : comments_).add(row.line);
  }

  /// The rest of "directed: false".
  static bool says_no(TextCursor words) {
    static constexpr std::string_view marks = " \t:=?,;|\"'";
    words.take_while([](char c) { return marks.find(c) != std::string_view::npos; });
    const std::string word = heading_key(
        words.take_while([](char c) { return marks.find(c) == std::string_view::npos; }));
    return word == "false" || word == "no" || word == "0";
  }

  /// "#a,#b" in a table with no header. Not prose, headings, or a numbered link that is struck out.
  bool could_be_link(const TableRow& row) const {
    if (layout_.separator == ' ' || layout_.header.line != 0 || row.is_comment ||
        row.cells.size() < 2 || row.cells.size() > layout_.width)
      return false;
    const std::string_view tag = row[0].trimmed().substr(1), other = row[1].trimmed();
    const bool are_headings =
        numbers_.empty() && !other.starts_with('#') &&
        (EdgeColumns(row).has_ends() || !noun_of_link_ends(tag, other).empty());
    return !tag.empty() && tag.find_first_of(" :") == std::string_view::npos && !are_headings &&
           !(is_node_number(tag) && is_node_number(other));
  }

  void take_row(TableRow& row) {
    const EdgeColumns& at = layout_.columns;
    if (repeats_header(row)) return headers_.add(row.line);
    std::optional<LinkAttributes> attributes;
    if (const std::size_t last = (std::max)(at.from, at.to) + 1; !row[last].raw.empty())
      attributes = cut_tail(row, last);
    if (!attributes) check_for_split_names(row);
    if (row.fault != nullptr) remarks_.refuse_line(row.line, {row.fault});
    if (row.cells.size() > layout_.width)
      remarks_.refuse_line(row.line, {"it has ", row.cells.size(), " cells, so ",
                                      quoted_name(row.cells.back().trimmed()), " has no place; ",
                                      remedy_for_names()});
    const std::string type = heading_key(row[at.type].trimmed());
    const bool has_type = type == "directed" || type == "undirected";
    list_.is_directed |= type == "directed";
    for (std::size_t column = layout_.index_columns; column < row.cells.size(); ++column)
      if (column != at.from && column != at.to && column != at.weight &&
          !(column == at.type && has_type) && !row[column].trimmed().empty())
        unused_[column].add(row.line);

    const std::string_view weight =
        attributes ? (*attributes)[weight_key_] : row[at.weight].trimmed();
    if (row[at.from].trimmed().empty()) remarks_.refuse_line(row.line, {"the source is empty"});
    if (row[at.to].trimmed().empty()) {
      if (!weight.empty()) remarks_.refuse_line(row.line, {"it has a weight, but no target"});
      keeps_order_ |= numbers_.empty() && row[at.from].is_quoted;
      node(row, at.from);
      return lone_.add(row.line);
    }
    const std::uint32_t from = node(row, at.from), to = node(row, at.to);
    if (weight.empty()) weightless_.add(row.line);
    if (from == to) self_links_.add(row.line);
    is_two_way_.push_back(type == "undirected");
    list_.links.push_back(
        {from, to, weight.empty() ? 1 : number(weight, row, attributes.has_value())});
  }

  bool repeats_header(const TableRow& row) const {
    const auto is_same = [](const TableCell& a, const TableCell& b) {
      return a.trimmed() == b.trimmed();
    };
    const std::vector<TableCell>& header = layout_.header.cells;
    return std::equal(row.cells.begin(), row.cells.end(), header.begin(), header.end(), is_same);
  }

  /// Takes off what may follow a link's ends, and has separators of its own: networkx's attributes,
  /// or a comment.
  std::optional<LinkAttributes> cut_tail(TableRow& row, std::size_t first) {
    if (row[first].trimmed().starts_with('{') && first + 1 >= layout_.titles.size()) {
      const std::string_view text = row_text_from(row, first);
      const LinkAttributes attributes(text);
      if (!attributes.is_whole)
        remarks_.refuse_line(row.line, {quoted_name(text), " is not like {'weight': 2}"});
      if (attributes.entries.size() > (attributes[weight_key_].empty() ? 0U : 1U))
        attributes_.add(row.line);
      row.cells.resize(first);
      if (!row[0].raw.starts_with('"') && !row[1].raw.starts_with('"')) row.fault = nullptr;
      return attributes;
    }
    for (std::size_t column = 1; layout_.separator == ' ' && column < row.cells.size(); ++column) {
      if (row[column].is_quoted || !row[column].raw.starts_with('#')) continue;
      row.cells.resize(column);
      comments_.add(row.line);
    }
    return std::nullopt;
  }

  /// Numbers the nodes as they come.
  std::uint32_t node(const TableRow& row, std::size_t column) {
    const TableCell cell = row[column];
    std::string name = cell.is_quoted ? cell.text() : std::string(cell.trimmed());
    if (layout_.separator != ' ' && name.starts_with('\'') && needs_apostrophe(name))
      name.erase(0, 1);
    const auto [place, is_new] =
        numbers_.try_emplace(name, static_cast<std::uint32_t>(numbers_.size()));
    if (!is_new) return place->second;
    if (numbers_.size() > UINT32_MAX)
      remarks_.refuse({"it is past the limit on nodes, ", UINT32_MAX});
    constexpr std::size_t none = std::string::npos;
    const bool is_suspect =
        name.find_first_not_of("0123456789.\t;,| ") == none ||
        (row.cells.size() == 1 && (layout_.separator == ' ' || layout_.header.line == 0));
    if (is_suspect && !cell.is_quoted && settings_.separator == 0 &&
        name.find_first_of("\t;,| ") != none)
      remarks_.refuse_line(
          row.line,
          {quoted_name(name), " could be one node or several; quote it, or set `separator`"});
    if (!is_node_number(name) && (cell.is_quoted || !node_number_in_real(name)))
      worded_.add(row.line);
    list_.names.push_back(std::move(name));
    return place->second;
  }

  double number(std::string_view text, const TableRow& row, bool is_python) {
    if (!is_python && decimal_mark_ == 0 && text.find_first_of(".,") != std::string::npos &&
        is_numeral(text))
      settle_decimal_mark(text, row.line);
    const auto plain = plain_numeral(text, !is_python && decimal_mark_ == ',' ? ',' : '.');
    const std::optional<double> value = plain ? read_real(*plain) : std::nullopt;
    if (value && std::isfinite(*value)) return *value;
    remarks_.refuse_line(row.line,
                         {"the weight ", quoted_name(text),
                          plain              ? " is out of range"
                          : is_numeral(text) ? " does not have the file's `decimal_mark`"
                                             : " is not a number; " + remedy_for_names()});
  }

  /// As in a Table: by the first weight that can be read only one way.
  void settle_decimal_mark(std::string_view text, std::size_t line) {
    RowCursor cursor(text_, layout_.separator);
    for (TableRow row; decimal_mark_ == 0 && cursor.next(row);)
      if (row.line >= line && !is_comment(row))
        decimal_mark_ = decimal_mark_shown(row[layout_.columns.weight].trimmed());
    if (decimal_mark_ != 0) return;
    if (layout_.separator == ';' || text.find(',') != std::string_view::npos)
      remarks_.refuse_line(line, {"the weight ", quoted_name(text),
                                  " could have decimals or thousands; set `decimal_mark`"});
    decimal_mark_ = '.';
  }

  void settle_direction() {
    list_.is_directed = settings_.is_directed.value_or(list_.is_directed);
    if (!list_.is_directed) return;
    for (std::size_t i = 0; i < is_two_way_.size(); ++i)
      if (const EdgeList::Entry link = list_.links[i]; is_two_way_[i] && link.from != link.to)
        list_.links.push_back({link.to, link.from, link.weight});
    if (const std::size_t added = list_.links.size() - is_two_way_.size(); added != 0)
      remarks_.note(
          {"added the way back for each link whose type is Undirected: ", added, " in all"});
  }

  /// Numbered nodes go in order, and need no names if they count from 0.
  void settle_names() {
    std::vector<std::string>& names = list_.names;
    list_.node_count = names.size();
    if (keeps_order_ || names.empty() || worded_) return;
    std::vector<std::pair<std::string, std::size_t>> sorted;
    sorted.reserve(names.size());
    for (const std::string& name : names) {
      const std::optional<std::uint64_t> real = node_number_in_real(name);
      sorted.emplace_back(real ? join({*real}) : name, sorted.size());
    }
    std::sort(sorted.begin(), sorted.end(),
              [](const auto& a, const auto& b) { return is_lower_node_number(a.first, b.first); });
    std::vector<std::uint32_t> places(names.size());
    names.clear();
    for (const auto& [name, arrival] : sorted) {
      if (names.empty() || names.back() != name) names.push_back(name);
      places[arrival] = static_cast<std::uint32_t>(names.size() - 1);
    }
    list_.node_count = names.size();
    for (EdgeList::Entry& link : list_.links)
      link = {places[link.from], places[link.to], link.weight};
    if (names.back() == join({names.size() - 1})) names = {};
  }

  std::size_t count_repeats() const {
    std::vector<std::uint64_t> pairs;
    for (const auto& [from, to, weight] : list_.links)
      pairs.push_back(list_.is_directed || from < to ? std::uint64_t{from} << 32 | to
                                                     : std::uint64_t{to} << 32 | from);
    std::sort(pairs.begin(), pairs.end());
    return static_cast<std::size_t>(pairs.end() - std::unique(pairs.begin(), pairs.end()));
  }

  /// Slips that make a node too many: NA among numbers, or Ann and ann.
  void report_odd_names() const {
    if (!worded_) return;
    if (2 * worded_.count < list_.node_count)
      remarks_.note({"most nodes are whole numbers, but it also has ", worded_.of("name")});
    std::unordered_map<std::string, std::string_view> spellings;
    for (const std::string& name : list_.names) {
      if (is_numeral(name)) continue;
      std::string key = heading_key(name);
      if (const std::size_t curly = key.find("\xE2\x80\x99"); curly < key.size())
        key.replace(curly, 3, "'");
      if (const auto [other, is_new] = spellings.try_emplace(key, name); !is_new)
        return remarks_.note({"names that differ only in case or punctuation are different nodes, ",
                              "such as ", quoted_name(other->second), " and ", quoted_name(name)});
    }
  }

  void report() const {
    for (std::size_t column = 0; column < unused_.size(); ++column) {
      if (!unused_[column]) continue;
      if (layout_.titles.empty())
        remarks_.note_loss({"passed over column ", column + 1, " of ", unused_[column].of("row")});
      else
        remarks_.note({"passed over column ", quoted_name(layout_.titles[column])});
    }
    if (like_links_)
      remarks_.note_loss({"passed over ", like_links_.of("comment"), ", which could be links; ",
                          "quote any names that start with # or %, or add a header"});
    if (!settings_.note) return;
    if (const std::size_t at = layout_.columns.weight;
        at < layout_.titles.size() && Heading(layout_.titles[at]).key != "weight")
      remarks_.note({"took column ", quoted_name(layout_.titles[at]), " as the weight"});
    if (comments_) remarks_.note({"passed over ", comments_.of("comment")});
    if (headers_) remarks_.note({"passed over ", headers_.of("repeated header")});
    if (attributes_)
      remarks_.note({"passed over attributes other than ", quoted_name(weight_key_), " in ",
                     attributes_.of("row")});
    if (weightless_ && weightless_.count != is_two_way_.size())
      remarks_.note({"gave a weight of 1 to ", weightless_.of("link")});
    if (lone_) remarks_.note({"took ", lone_.of("row"), " as a node alone"});
    report_odd_names();
    if (self_links_) remarks_.note({"kept ", self_links_.of("self-link")});
    if (const std::size_t repeats = count_repeats(); repeats != 0)
      remarks_.note({"kept ", repeats, repeats == 1 ? " link that repeats" : " links that repeat",
                     " another", list_.is_directed ? "" : ", one way or the other"});
  }

  std::string_view text_;
  const EdgeListSettings& settings_;
  const FileRemarks& remarks_;
  EdgeLayout layout_;
  char decimal_mark_;
  std::string_view weight_key_ = "weight";  ///< among networkx's attributes
  EdgeList list_;
  std::unordered_map<std::string, std::uint32_t> numbers_;
  std::vector<bool> is_two_way_;   ///< for each row that is a link
  bool keeps_order_ = false;       ///< the first row is a quoted node, so numbers are text
  std::vector<LineTally> unused_;  ///< for each column
  LineTally worded_;               ///< the nodes that are not whole numbers
  LineTally ends_in_real_;         ///< rows such as "Lee, Ann Bo 2.5"
  LineTally comments_, like_links_, headers_, attributes_, weightless_, lone_, self_links_;
};

inline EdgeList edge_list_in(std::string bytes, std::string name,
                             const EdgeListSettings& settings) {
  static constexpr std::string_view others[][2] = {{"%%matrixmarket", "Matrix Market"},
                                                   {"*vertices", "Pajek"},
                                                   {"*network", "Pajek"},
                                                   {"<?xml", "XML"},
                                                   {"graph [", "GML"},
                                                   {"digraph ", "DOT"},
                                                   {"{\"", "JSON"}};
  const FileRemarks remarks{std::move(name), settings.note};
  if (bytes.starts_with("\x1F\x8B")) remarks.refuse({"it is compressed; unpack it with gunzip"});
  const std::string text = table_text(std::move(bytes), remarks);
  for (const auto& other : others)
    if (TextCursor{text}.skip(other[0]))
      remarks.refuse({"it is ", other[1], "; save it as an edge list"});
  return EdgeListReader(text, settings, remarks).read();
}

}  // namespace tropism::detail
