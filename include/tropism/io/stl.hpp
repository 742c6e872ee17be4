#pragma once

#include <tropism/io/detail/files/bytes.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/models/print_mesh.hpp>
#include <tropism/io/detail/pictures/survey.hpp>
#include <tropism/io/print_settings.hpp>

namespace tropism {

/// Binary STL, in millimetres with z up. A mesh too far from the origin for 32-bit floats is moved
/// there, and the file's header and `note` say from where.
inline void write_stl(const FilePath& path, const Mesh& mesh, const PrintSettings& settings = {}) {
  settings.validate();
  const detail::FileRemarks remarks{path.string(), settings.note};
  const detail::PrintMesh rounded(mesh, settings.scale, remarks);

  constexpr std::size_t header_size = 80;
  std::string header = "tropism, mm";  // "solid" would mark the text format
  if (rounded.origin != Vec3::Zero()) {
    const std::string origin = detail::point_text<3>(rounded.origin);
    header += ", from " + origin;
    remarks.note(
        {"the mesh is too far out for 32-bit floats, so the file's origin is at ", origin, " mm"});
  }
  if (!settings.title.empty())  // some programs take "COLOR=" for a colour
    header += ": " + detail::plain_name(settings.title, "=", header_size);
  header = detail::plain_name(header, "", header_size - 1);  // some programs need a 0 at its end
  header.resize(header_size);

  std::size_t count = 0;
  for (const Mesh::Triangle& own : mesh.triangles()) count += rounded.has_collapsed(own) ? 0U : 1U;
  detail::ByteWriter bytes;
  bytes.raw(header);
  bytes.fixed(count, 4);
  detail::OutputFile file(path);
  file.write(bytes.view());
  for (const Mesh::Triangle& own : mesh.triangles()) {
    if (rounded.has_collapsed(own)) continue;
    bytes.clear();
    detail::put_vector(bytes, unit(rounded.normal(own)));
    for (const std::uint32_t corner : own) detail::put_vector(bytes, rounded.vertices[corner]);
    bytes.fixed(0, 2);
    file.write(bytes.view());
  }
  file.commit();
}

}  // namespace tropism
