#pragma once

#include <tropism/io/detail/files/escape.hpp>
#include <tropism/io/detail/files/zip.hpp>
#include <tropism/io/detail/models/print_mesh.hpp>
#include <tropism/io/print_settings.hpp>
#include <tropism/random/detail/mix.hpp>

namespace tropism {

namespace detail {

/// The model part of a package, after the 3MF Core Specification.
class ThreeMfModel {
 public:
  ThreeMfModel(const Mesh& mesh, const PrintSettings& settings, const FileRemarks& remarks)
      : rounded_(mesh, settings.scale, remarks),
        title_(escaped(settings.title)),
        is_closed_(mesh.is_closed()) {
    // 3MF joins triangles by index, so welding bodies that only touch would spoil them.
    const bool welds = !pairs_up_by_index(mesh.triangles());
    std::vector<std::uint32_t> numbers(mesh.vertices().size());  // from 1, once used
    triangles_.reserve(mesh.triangles().size());
    for (Mesh::Triangle own : mesh.triangles()) {
      if (welds && rounded_.has_collapsed(own)) continue;
      for (std::uint32_t& corner : own) {
        std::uint32_t& number = numbers[welds ? rounded_.firsts[corner] : corner];
        if (number == 0) {
          used_.push_back(corner);
          number = static_cast<std::uint32_t>(used_.size());
        }
        corner = number - 1;
      }
      triangles_.push_back(own);
    }
  }

  void operator()(PieceSink put) const {
    put({R"(<?xml version="1.0" encoding="UTF-8"?>
<model unit="millimeter" xml:lang="und" )",
         R"(xmlns="http://schemas.microsoft.com/3dmanufacturing/core/2015/02">
<metadata name="Application">tropism</metadata>
)"});
    if (!title_.empty()) put({"<metadata name=\"Title\">", title_, "</metadata>\n"});
    if (triangles_.empty()) return put({"<resources/>\n<build/>\n</model>\n"});
    put({"<resources>\n<object id=\"1\" type=\"", is_closed_ ? "model" : "surface"});
    if (!title_.empty()) put({"\" name=\"", title_});
    put({"\">\n<mesh>\n<vertices>\n"});
    for (const std::uint32_t vertex : used_) {
      const Vec3f at = rounded_.vertices[vertex].cast<float>();
      put({"<vertex x=\"", at[0], "\" y=\"", at[1], "\" z=\"", at[2], "\"/>\n"});
    }
    put({"</vertices>\n<triangles>\n"});
    for (const auto& [a, b, c] : triangles_)
      put({"<triangle v1=\"", a, "\" v2=\"", b, "\" v3=\"", c, "\"/>\n"});
    put({"</triangles>\n</mesh>\n</object>\n</resources>\n<build>\n<item objectid=\"1"});
    if (const Vec3& at = rounded_.origin; at != Vec3::Zero())
      put({"\" transform=\"1 0 0 0 1 0 0 0 1 ", at[0], " ", at[1], " ", at[2]});
    put({"\"/>\n</build>\n</model>\n"});
  }

 private:
  /// With entities by name, as lib3mf 1 refuses an attribute that has them by number.
  static std::string escaped(std::string_view text) {
    constexpr std::string_view special = "<>&\"'\t\n\r";
    constexpr const char* spellings[] = {"&lt;", "&gt;", "&amp;", "&quot;", "'", "\t", "\n", "\r"};
    std::string result;
    for (std::size_t at = 0; (at = text.find_first_of(special)) != std::string_view::npos;) {
      result += xml_text(text.substr(0, at)) + spellings[special.find(text[at])];
      text.remove_prefix(at + 1);
    }
    return result + xml_text(text);
  }

  /// Whether each side has one that runs the other way, so that their hashes cancel.
  static bool pairs_up_by_index(std::span<const Mesh::Triangle> triangles) {
    std::uint64_t sum = 0;
    for (const Mesh::Triangle& own : triangles) {
      for (std::size_t i = 0; i < 3; ++i) {
        const std::uint64_t from = own[i], to = own[(i + 1) % 3];
        if (from == to) return false;
        sum += mix(from << 32 | to) - mix(to << 32 | from);
      }
    }
    return sum == 0;
  }

  PrintMesh rounded_;
  std::string title_;
  bool is_closed_;
  std::vector<std::uint32_t> used_;  ///< the mesh's vertices, in the file's order
  std::vector<Mesh::Triangle> triangles_;
};

}  // namespace detail

/// A 3MF package of one object, in millimetres with z up. It may take up to 4 GiB, which is some
/// 45 million triangles.
inline void write_3mf(const FilePath& path, const Mesh& mesh, const PrintSettings& settings = {}) {
  settings.validate();
  const detail::ThreeMfModel model(mesh, settings, {path.string(), settings.note});
  const auto types = [](detail::PieceSink put) {
    put({R"(<?xml version="1.0" encoding="UTF-8"?>
<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="model" ContentType="application/vnd.ms-package.3dmanufacturing-3dmodel+xml"/>
</Types>
)"});
  };
  const auto relationships = [](detail::PieceSink put) {
    put({R"(<?xml version="1.0" encoding="UTF-8"?>
<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">
<Relationship Id="rel0" Target="/3D/3dmodel.model"
 Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/>
</Relationships>
)"});
  };
  const detail::ZipEntry entries[] = {
      {"[Content_Types].xml", types}, {"_rels/.rels", relationships}, {"3D/3dmodel.model", model}};
  detail::write_zip(path, entries);
}

}  // namespace tropism
