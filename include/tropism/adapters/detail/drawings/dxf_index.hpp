#pragma once

#include <map>
#include <tropism/adapters/detail/drawings/drawing.hpp>
#include <tropism/adapters/detail/drawings/dxf_tags.hpp>

namespace tropism::detail::drawings {

/// A first pass over a DXF file: its unit and layers, and where its blocks' entities are.
class DxfIndex {
 public:
  struct Layer {
    std::string_view name;
    bool is_off = false, is_frozen = false;
  };

  struct Insert {
    std::string block;
    double copies;
    std::size_t offset;
  };

  struct Block {
    std::size_t begin = 0, end = 0;
    Vec3 base = Vec3(0, 0, 0);
    bool is_external = false;
    std::vector<Insert> inserts = {};
    double expanded_size = 0;  ///< 0 until it is measured, and negative meanwhile
  };

  int unit_code = 0;
  /// By their names in small letters.
  std::map<std::string, Layer> layers;
  std::map<std::string, Block> blocks;
  std::vector<Block> entities;  ///< one for each ENTITIES section

  explicit DxfIndex(const DxfCursor& cursor) {
    DxfRecord record(cursor);
    Block* open = nullptr;
    bool is_in_section = false;
    while (is_in_section || !record.cursor.is_at_end()) {
      record.advance();
      const std::string_view type = record.type;
      if (type == "EOF" && is_in_section) fail({"the last section has no ENDSEC"});
      if (type == "EOF") break;
      if (open != nullptr && is_one_of(type, {"ENDBLK", "ENDSEC", "BLOCK", "SECTION"}))
        std::exchange(open, nullptr)->end = record.start;
      if (type == "SECTION") {
        is_in_section = true;
        if (record.text(2) == "HEADER") read_header(record);
        if (record.text(2) == "ENTITIES")
          open = &entities.emplace_back(Block{record.cursor.offset()});
      } else if (type == "ENDSEC") {
        is_in_section = false;
      } else if (type == "LAYER") {
        const std::string_view name = record.text(2);
        layers[in_lower_case(name)] = {name, record.number(62) < 0, (record.whole(70) & 1) != 0};
      } else if (type == "BLOCK") {
        open = &blocks[in_lower_case(record.text(2))];
        *open = {record.cursor.offset(), 0, record.point_or_zero(10), (record.whole(70) & 4) != 0};
      } else if (type == "INSERT" && open != nullptr) {
        open->inserts.push_back({in_lower_case(record.text(2)),
                                 1.0 * copies(record, 70) * copies(record, 71), record.start});
      }
    }
    if (entities.empty()) fail({"the file has no ENTITIES section"});
  }

  /// An insert's columns (70) or rows (71).
  static int copies(const DxfRecord& insert, int code) {
    return insert.number(code - 26) == 0 ? 1 : (std::max)(1, insert.whole(code));
  }

  /// The bytes of `block` with all its inserts written out. It refuses a block inside itself.
  double measure(Block& block, const DxfCursor& cursor, int depth = 0) {
    if (block.expanded_size > 0) return block.expanded_size;
    if (depth > deepest_nesting) fail({"blocks nest over ", deepest_nesting, " deep"});
    block.expanded_size = -1;
    double size = 50 + static_cast<double>(block.end - block.begin);
    for (const Insert& insert : block.inserts) {
      const auto found = blocks.find(insert.block);
      if (found == blocks.end()) continue;
      cursor.blame(insert.offset);
      if (found->second.expanded_size < 0)
        fail({"the block ", quoted_text(insert.block), " is inserted in itself"});
      size += insert.copies * measure(found->second, cursor, depth + 1);
    }
    return block.expanded_size = size;
  }

  /// Millimetres, or 0 if the file states no unit.
  double unit() const {
    constexpr double foot = 1200'000.0 / 3937;  // the US survey foot
    constexpr double lengths[] = {0,
                                  25.4,
                                  304.8,
                                  1609344,
                                  1,
                                  10,
                                  1000,
                                  1e6,
                                  25.4e-6,
                                  0.0254,
                                  914.4,
                                  1e-7,
                                  1e-6,
                                  1e-3,
                                  100,
                                  1e4,
                                  1e5,
                                  1e12,
                                  1.495978707e14,
                                  9.4607304725808e18,
                                  3.0856775814914e19,
                                  foot,
                                  foot / 12,
                                  foot * 3,
                                  foot * 5280};
    return unit_code >= 0 && unit_code <= 24 ? lengths[unit_code] : 0;
  }

 private:
  void read_header(const DxfRecord& header) {
    for (std::size_t i = 1; i < header.tags.size(); ++i)
      if (header.tags[i - 1].text == "$INSUNITS")
        unit_code = static_cast<int>(std::clamp(header.cursor.number(header.tags[i]), -1.0, 99.0));
  }
};

}  // namespace tropism::detail::drawings
