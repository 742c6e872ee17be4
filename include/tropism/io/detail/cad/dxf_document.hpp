#pragma once
// The frame of a DXF R2007 file, the first version in UTF-8: the tables, blocks and objects that
// CAD programs insist on. A file is a list of tags, each a group code and a value on two lines.

#include <algorithm>
#include <optional>
#include <tropism/io/detail/cad/solids.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/pictures/survey.hpp>
#include <tropism/io/units.hpp>

namespace tropism::detail {

struct DxfUnit {
  int code;
  double millimetres;
};

inline DxfUnit dxf_unit(Units units) {
  switch (units) {
    case Units::none: return {0, 1};
    case Units::mm: return {4, 1};
    case Units::cm: return {5, 10};
    case Units::m: return {6, 1000};
    case Units::inch: return {1, 25.4};
    case Units::foot: return {2, 304.8};
  }
  fail({"units must be one of tp::Units, but is ", static_cast<int>(units)});
}

class DxfDocument {
 public:
  /// Blocks: a sphere of radius 1 about the origin, and the cube from the origin to (1, 1, 1).
  static constexpr const char* sphere_block = "tropism_sphere";
  static constexpr const char* box_block = "tropism_box";
  /// Handles are hexadecimal, but any digits will do. Those below 100 are fixed.
  using Handle = std::uint64_t;
  static constexpr Handle model_space = 30;

  /// Writes everything up to the first entity.
  DxfDocument(OutputFile& file, const Survey& survey, std::string_view title, Units units)
      : file_(file) {
    write_header(survey.bounds, title, units);
    start_section("CLASSES");
    tag(0, "ENDSEC");
    write_tables(survey);
    write_blocks();
    start_section("ENTITIES");
  }

  void tag(int code, const Piece& value) { file_.write({code, "\n", value, "\n"}); }

  void point(int code, const Vec3& at, int dimension = 3) {
    for (int axis = 0; axis < dimension; ++axis) tag(code + 10 * axis, at[axis] + 0.0);
  }

  /// Colour and transparency may follow; then the entity's own class.
  Handle start_entity(const char* type, Handle owner, std::string_view layer) {
    file_.write(
        {"0\n", type, "\n5\n", next_, "\n330\n", owner, "\n100\nAcDbEntity\n8\n", layer, "\n"});
    return next_++;
  }

  /// As a true colour, after the nearest basic one for programs that know no better. The default
  /// ink is basic colour 7 alone, which is white on a dark background and black on paper.
  void colour(std::uint32_t rgba) {
    const auto channel = [rgba](int shift) { return rgba >> shift & 255; };
    const auto [low, high] = std::minmax({channel(24), channel(16), channel(8)});
    const auto is_strong = [&, both = low + high](int shift) {
      return 2 * channel(shift) > both ? 1 : 0;
    };
    constexpr int basic[] = {7, 5, 3, 4, 1, 6, 2, 7};
    const bool is_grey = high - low < 48;
    tag(62, is_grey ? 7 : basic[4 * is_strong(24) + 2 * is_strong(16) + is_strong(8)]);
    if (rgba >> 8 != Style().colour.packed() >> 8) tag(420, rgba >> 8);
  }

  /// The rest of a POLYLINE that is a polyface mesh. Without a colour, it takes that of each use of
  /// its block.
  void write_mesh(const SolidMesh& mesh, Handle owner, std::string_view layer,
                  std::optional<std::uint32_t> rgba) {
    const auto start_part = [&] {
      start_entity("VERTEX", owner, layer);
      rgba ? colour(*rgba) : tag(62, 0);
    };
    file_.write({"100\nAcDbPolyFaceMesh\n66\n1\n10\n0\n20\n0\n30\n0\n70\n64\n71\n",
                 mesh.vertices.size(), "\n72\n", mesh.face_count(), "\n"});
    for (const Vec3& vertex : mesh.vertices) {
      start_part();
      file_.write("100\nAcDbVertex\n100\nAcDbPolyFaceMeshVertex\n");
      point(10, vertex);
      tag(70, 192);
    }
    for (std::size_t face = 0; face < mesh.face_count(); ++face) {
      start_part();
      file_.write("100\nAcDbFaceRecord\n10\n0\n20\n0\n30\n0\n70\n128\n");
      int code = 71;
      for (const std::size_t corner : mesh.face(face)) tag(code++, corner + 1);
    }
    start_entity("SEQEND", owner, layer);
  }

  void finish() {
    tag(0, "ENDSEC");
    start_section("OBJECTS");
    file_.write(
        "0\nDICTIONARY\n5\n20\n330\n0\n100\nAcDbDictionary\n281\n1\n"
        "3\nACAD_GROUP\n350\n21\n3\nACAD_PLOTSTYLENAME\n350\n22\n"
        "0\nDICTIONARY\n5\n21\n330\n20\n100\nAcDbDictionary\n281\n1\n"
        "0\nACDBDICTIONARYWDFLT\n5\n22\n330\n20\n100\nAcDbDictionary\n281\n1\n3\nNormal\n350\n23\n"
        "100\nAcDbDictionaryWithDefault\n340\n23\n"
        "0\nACDBPLACEHOLDER\n5\n23\n330\n22\n"
        "0\nENDSEC\n0\nEOF\n");
  }

 private:
  static constexpr const char* blocks[] = {"*Model_Space", "*Paper_Space", sphere_block, box_block};

  void start_section(const char* name) { file_.write({"0\nSECTION\n2\n", name, "\n"}); }

  void write_header(const Box3& bounds, std::string_view title, Units units) {
    start_section("HEADER");
    // The seed has only to be above every handle.
    file_.write(
        "9\n$ACADVER\n1\nAC1021\n9\n$DWGCODEPAGE\n3\nANSI_1252\n9\n$HANDSEED\n5\nF0000000000\n");
    tag(9, "$EXTMIN");
    point(10, bounds.low);
    tag(9, "$EXTMAX");
    point(10, bounds.high);
    tag(9, "$PROJECTNAME");
    tag(1, plain_name(title, "\\^", 255));  // those two start escapes
    if (units != Units::none)
      file_.write({"9\n$INSUNITS\n70\n", dxf_unit(units).code, "\n9\n$MEASUREMENT\n70\n",
                   units == Units::inch || units == Units::foot ? 0 : 1, "\n"});
    tag(0, "ENDSEC");
  }

  void start_table(const char* name, std::size_t size) {
    table_name_ = name;
    file_.write({"0\nTABLE\n2\n", name, "\n5\n", ++table_, "\n330\n0\n100\nAcDbSymbolTable\n70\n",
                 size, "\n"});
  }

  void start_record(const char* type, std::string_view name, Handle handle = 0) {
    file_.write({"0\n", table_name_, table_name_ == "DIMSTYLE" ? "\n105\n" : "\n5\n",
                 handle != 0 ? handle : next_++, "\n330\n", table_,
                 "\n100\nAcDbSymbolTableRecord\n100\nAcDb", type, "TableRecord\n2\n", name,
                 "\n70\n0\n"});
  }

  void next_table(const char* name, std::size_t size) {
    tag(0, "ENDTAB");
    start_table(name, size);
  }

  void write_tables(const Survey& survey) {
    start_section("TABLES");
    start_table("VPORT", 1);
    start_record("Viewport", "*Active");  // opens on the whole drawing, from above
    const Vec3 size = survey.bounds.high - survey.bounds.low;
    const double longer = std::fmax(size[0], size[1]);
    file_.write("10\n0\n20\n0\n11\n1\n21\n1\n");
    point(12, survey.bounds.low + size / 2, 2);
    file_.write({"16\n0\n26\n0\n36\n1\n40\n", longer > 0 ? 1.1 * longer : 1, "\n41\n1\n"});

    next_table("LTYPE", 3);
    for (const char* name : {"ByBlock", "ByLayer", "Continuous"}) {
      start_record("Linetype", name);
      file_.write("3\n\n72\n65\n73\n0\n40\n0\n");
    }
    next_table("LAYER", survey.layers.size() + 1);
    const auto write_layer = [this](std::string_view name, const Colour& ink) {
      start_record("Layer", name);
      colour(ink.packed());
      file_.write("6\nContinuous\n370\n-3\n390\n23\n");
    };
    write_layer("0", Style().colour);
    for (const Survey::Layer& layer : survey.layers) write_layer(layer.name, layer.colour);
    next_table("STYLE", 1);
    start_record("TextStyle", "Standard");
    file_.write("40\n0\n41\n1\n50\n0\n71\n0\n42\n2.5\n3\ntxt\n4\n\n");
    next_table("VIEW", 0);
    next_table("UCS", 0);
    next_table("APPID", 1);
    start_record("RegApp", "ACAD");
    next_table("DIMSTYLE", 1);
    tag(100, "AcDbDimStyleTable");
    start_record("DimStyle", "Standard");
    next_table("BLOCK_RECORD", 4);
    for (Handle i = 0; i < 4; ++i) start_record("Block", blocks[i], model_space + i);
    file_.write("0\nENDTAB\n0\nENDSEC\n");
  }

  void write_blocks() {
    start_section("BLOCKS");
    SolidMesh mesh(24);
    for (Handle i = 0; i < 4; ++i) {
      start_entity("BLOCK", model_space + i, "0");
      file_.write({"100\nAcDbBlockBegin\n2\n", blocks[i], "\n70\n0\n10\n0\n20\n0\n30\n0\n3\n",
                   blocks[i], "\n1\n\n"});
      if (i >= 2) {
        const Handle owner = start_entity("POLYLINE", model_space + i, "0");
        tag(62, 0);
        write_mesh(i == 2 ? mesh.sphere(Vec3::Zero(), 1) : mesh.box(Vec3::Zero(), Vec3::Ones(), 3),
                   owner, "0", {});
      }
      start_entity("ENDBLK", model_space + i, "0");
      tag(100, "AcDbBlockEnd");
    }
    tag(0, "ENDSEC");
  }

  OutputFile& file_;
  Handle next_ = 100, table_ = 0;
  std::string_view table_name_;
};

}  // namespace tropism::detail
