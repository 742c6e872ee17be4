#pragma once

#include <tropism/adapters/detail/drawings/dxf_reader.hpp>
#include <tropism/adapters/detail/drawings/outlines.hpp>
#include <tropism/adapters/detail/drawings/svg_entities.hpp>
#include <tropism/adapters/detail/drawings/svg_reader.hpp>

namespace tropism::detail::drawings {

/// By its content, as the ending of a name may be in any case, or absent.
inline bool is_svg(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff"))  // UTF-16
    return bytes.substr(0, 40).find('<') != bytes.npos;
  const std::string_view text = stripped(bytes.substr(bytes.starts_with("\xef\xbb\xbf") ? 3 : 0));
  if (text.starts_with('<')) return true;
  if (text.starts_with(DxfCursor::binary_mark) || text.starts_with('0') || text.starts_with("999"))
    return false;
  fail({text.empty()                   ? "the file is empty"
        : text.starts_with("AC10")     ? "it is a DWG file; save it as DXF"
        : text.starts_with("\x1f\x8b") ? "it is compressed; unpack it, or save it as plain SVG"
                                       : "it is neither SVG nor DXF"});
}

/// Returns `make(outlines)`, and then delivers the notes. Errors get the file's name and line.
auto parse(const std::string& name, std::string_view bytes, const DrawingSettings& settings,
           const auto& make) {
  settings.validate();
  Notes notes;
  std::size_t place = bytes.npos;
  std::optional<std::string> expanded;
  std::optional<decltype(make(std::declval<Outlines&>()))> result;
  try {
    const bool is_xml = is_svg(bytes);
    if (is_xml) expanded = with_entities_expanded(bytes, settings.max_bytes);
    if (expanded) bytes = *expanded;
    Drawing drawing = is_xml ? SvgReader(bytes, settings, notes, place).read()
                             : DxfReader(bytes, settings, notes, place).read();
    Outlines outlines(std::move(drawing), settings, notes);
    result = make(outlines);
  } catch (const Error& error) {
    if (place == bytes.npos) fail({name, ": ", error.what()});
    if (bytes.starts_with(DxfCursor::binary_mark))
      fail({name, ", byte ", place, ": ", error.what()});
    fail({name, ", line ", line_at(bytes, place), ": ", error.what()});
  }
  notes.deliver(name, settings.note);
  return std::move(*result);
}

}  // namespace tropism::detail::drawings
