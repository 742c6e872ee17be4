#pragma once
// Layers as glTF's nodes, meshes and materials. A layer is a node with one mesh, and its spheres
// are children of it. A mesh names its material, so each colour of sphere has a mesh, but all of
// those share one set of vertices.

#include <algorithm>
#include <map>
#include <tropism/io/detail/models/glb_batch.hpp>
#include <tropism/io/detail/models/glb_file.hpp>

namespace tropism::detail {

class GlbDocument {
 public:
  /// Every layer is moved by `origin`.
  GlbDocument(GlbBatch unit_ball, const Vec3& origin, bool gpu_instancing)
      : unit_ball_(std::move(unit_ball)), gpu_instancing_(gpu_instancing) {
    if (origin != Vec3::Zero())
      translation_ = join({R"(,"translation":[)", origin[0], ",", origin[1], ",", origin[2], "]"});
    for (std::size_t i = 0; i < linear_.size(); ++i) {
      const double srgb = static_cast<double>(i) / 255;
      linear_[i] = static_cast<float>(
          srgb <= 0.04045 ? srgb / 12.92 : exponential(2.4 * logarithm((srgb + 0.055) / 1.055)));
    }
  }

  void add(std::string_view name, const GlbLayer& layer) {
    JsonList primitives;
    for (const GlbLayer::Picture& picture : layer.pictures) primitives.add({primitive(picture)});
    for (const auto* batches : {&layer.opaque, &layer.translucent}) {
      for (std::size_t sort = 0; sort < batches->size(); ++sort) {
        const GlbBatch& batch = (*batches)[sort];
        if (sort == GlbBatch::points ? !batch.vertices.empty() : !batch.indices.empty())
          primitives.add({primitive(batch, static_cast<GlbBatch::Sort>(sort))});
      }
    }
    const std::string named = "{\"name\":" + glb_name(name);
    std::string mesh = primitives.as_member("primitives");
    if (!mesh.empty()) mesh = join({R"(,"mesh":)", meshes_.add({named, mesh, "}"})});
    const JsonList children = gpu_instancing_ ? instances(layer.balls) : nodes(layer.balls);
    roots_.add({nodes_.add({named, translation_, mesh, children.as_member("children"), "}"})});
  }

  void write(const FilePath& path, std::string_view title, const FileRemarks& remarks) const {
    JsonList extensions, samplers;
    if (gpu_instancing_ && !ball_meshes_.empty()) extensions.add({R"("EXT_mesh_gpu_instancing")"});
    const std::string textures = textures_.as_member("textures");
    if (!textures.empty())  // cells stay sharp, and edges do not wrap
      samplers.add({R"({"magFilter":9728,"minFilter":9986,"wrapS":33071,"wrapT":33071})"});
    file_.write(path,
                {extensions.as_member("extensionsUsed"), extensions.as_member("extensionsRequired"),
                 R"(,"scene":0,"scenes":[{"name":)", glb_name(title.empty() ? "Scene" : title),
                 roots_.as_member("nodes"), "}]", nodes_.as_member("nodes"),
                 meshes_.as_member("meshes"), materials_.as_member("materials"), textures,
                 images_.as_member("images"), samplers.as_member("samplers")},
                remarks);
  }

 private:
  static constexpr std::uint32_t white = 0xffffffff;

  static std::string text_of(const Float3& v) {
    return join({"[", v[0], ",", v[1], ",", v[2], "]"});
  }

  void put(const Float3& v) {
    for (const float value : v) file_.buffer.fixed(std::bit_cast<std::uint32_t>(value), 4);
  }

  /// The start of a primitive, up to the middle of its attributes.
  std::string geometry(const GlbBatch& batch) {
    std::string text = "{";
    if (!batch.indices.empty()) {
      const bool is_short = batch.vertices.size() <= 0xffff;
      for (const std::uint32_t index : batch.indices) file_.buffer.fixed(index, is_short ? 2 : 4);
      const auto component = is_short ? GlbFile::unsigned_short : GlbFile::unsigned_int;
      text +=
          join({R"("indices":)",
                file_.end_accessor(GlbFile::of_indices, component, "SCALAR", batch.indices.size()),
                ","});
    }
    Float3 low = batch.vertices[0].at, high = low;
    for (const GlbBatch::Vertex& vertex : batch.vertices) {
      put(vertex.at);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        low[axis] = (std::min)(low[axis], vertex.at[axis]);
        high[axis] = (std::max)(high[axis], vertex.at[axis]);
      }
    }
    const auto end_vectors = [&](std::string_view more) {
      return file_.end_accessor(GlbFile::of_vertices, GlbFile::single, "VEC3",
                                batch.vertices.size(), more);
    };
    text += join({R"("attributes":{"POSITION":)",
                  end_vectors(join({R"(,"min":)", text_of(low), R"(,"max":)", text_of(high)}))});
    for (const Float3& normal : batch.normals) put(normal);
    if (!batch.normals.empty()) text += join({R"(,"NORMAL":)", end_vectors("")});
    return text;
  }

  /// One colour goes in the material, where it is easy to edit, and several on the vertices.
  std::string primitive(const GlbBatch& batch, GlbBatch::Sort sort) {
    std::string text = geometry(batch);
    const std::uint32_t first = batch.vertices[0].rgba;
    const bool is_plain = std::all_of(batch.vertices.begin(), batch.vertices.end(),
                                      [first](const auto& vertex) { return vertex.rgba == first; });
    if (!is_plain) {
      for (const GlbBatch::Vertex& vertex : batch.vertices) {
        for (const int shift : {24, 16, 8}) {
          const double value = linear_[vertex.rgba >> shift & 255];
          file_.buffer.fixed(static_cast<std::uint64_t>(std::round(value * 65535)), 2);
        }
        file_.buffer.fixed(std::uint64_t{vertex.rgba & 255} * 257, 2);
      }
      text += join({R"(,"COLOR_0":)",
                    file_.end_accessor(GlbFile::of_vertices, GlbFile::unsigned_short, "VEC4",
                                       batch.vertices.size(), R"(,"normalized":true)")});
    }
    const int mode = sort == GlbBatch::points ? 0 : sort == GlbBatch::lines ? 1 : 4;
    return join({text, R"(},"mode":)", mode, R"(,"material":)",
                 material(is_plain ? first : white, (first & 255) != 255, sort == GlbBatch::sheets),
                 "}"});
  }

  std::string primitive(const GlbLayer::Picture& picture) {
    file_.buffer.raw(picture.png);
    const std::size_t image = images_.add(
        {R"({"mimeType":"image/png","bufferView":)", file_.end_view(GlbFile::no_target), "}"});
    const std::size_t texture = textures_.add({R"({"sampler":0,"source":)", image, "}"});
    const std::string text = geometry(picture.rectangle);
    for (const float value : {0.0F, 0.0F, 1.0F, 0.0F, 1.0F, 1.0F, 0.0F, 1.0F})
      file_.buffer.fixed(std::bit_cast<std::uint32_t>(value), 4);
    return join({text, R"(,"TEXCOORD_0":)",
                 file_.end_accessor(GlbFile::of_vertices, GlbFile::single, "VEC2", 4),
                 R"(},"material":)",
                 add_material("Image", join({R"("baseColorTexture":{"index":)", texture, "}"}),
                              picture.is_translucent, true),
                 "}"});
  }

  std::size_t material(std::uint32_t rgba, bool is_translucent, bool is_two_sided) {
    const auto [entry, is_new] = plain_materials_.try_emplace(
        std::uint64_t{rgba} << 2 | (is_translucent ? 2U : 0U) | (is_two_sided ? 1U : 0U));
    if (is_new) {
      const auto channel = [&](int shift) { return linear_[rgba >> shift & 255]; };
      entry->second =
          add_material(hex_colour(rgba),
                       join({R"("baseColorFactor":[)", channel(24), ",", channel(16), ",",
                             channel(8), ",", static_cast<float>(rgba & 255) / 255, "]"}),
                       is_translucent, is_two_sided);
    }
    return entry->second;
  }

  std::size_t add_material(std::string_view name, std::string_view colour, bool is_translucent,
                           bool is_two_sided) {
    return materials_.add({R"({"name":")", name, R"(","pbrMetallicRoughness":{)", colour,
                           R"(,"metallicFactor":0,"roughnessFactor":0.7})",
                           is_translucent ? R"(,"alphaMode":"BLEND")" : "",
                           is_two_sided ? R"(,"doubleSided":true)" : "", "}"});
  }

  std::size_t ball_mesh(std::uint32_t rgba) {
    if (ball_geometry_.empty()) ball_geometry_ = geometry(unit_ball_);
    const auto [entry, is_new] = ball_meshes_.try_emplace(rgba);
    if (is_new)
      entry->second =
          meshes_.add({R"({"name":"Sphere","primitives":[)", ball_geometry_, R"(},"material":)",
                       material(rgba, (rgba & 255) != 255, false), "}]}"});
    return entry->second;
  }

  /// One for each ball.
  JsonList nodes(std::span<const GlbLayer::Ball> balls) {
    JsonList list;
    for (const auto& [centre, radius, rgba] : balls)
      list.add({nodes_.add({R"({"mesh":)", ball_mesh(rgba), R"(,"translation":)", text_of(centre),
                            R"(,"scale":)", text_of({radius, radius, radius}), "}"})});
    return list;
  }

  /// A node for each colour.
  JsonList instances(std::span<const GlbLayer::Ball> balls) {
    std::map<std::size_t, std::vector<const GlbLayer::Ball*>> by_mesh;
    for (const GlbLayer::Ball& ball : balls) by_mesh[ball_mesh(ball.rgba)].push_back(&ball);
    JsonList list;
    for (const auto& [mesh, own] : by_mesh) {
      for (const GlbLayer::Ball* ball : own) put(ball->centre);
      const std::size_t centres =
          file_.end_accessor(GlbFile::no_target, GlbFile::single, "VEC3", own.size());
      for (const GlbLayer::Ball* ball : own) put({ball->radius, ball->radius, ball->radius});
      const std::size_t radii =
          file_.end_accessor(GlbFile::no_target, GlbFile::single, "VEC3", own.size());
      list.add({nodes_.add({R"({"mesh":)", mesh,
                            R"(,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{)",
                            R"("TRANSLATION":)", centres, R"(,"SCALE":)", radii, "}}}}"})});
    }
    return list;
  }

  GlbFile file_;
  JsonList roots_, nodes_, meshes_, materials_, textures_, images_;
  GlbBatch unit_ball_;
  bool gpu_instancing_;
  std::string translation_, ball_geometry_;
  std::array<float, 256> linear_ = {};  ///< for each byte of sRGB
  std::map<std::uint64_t, std::size_t> plain_materials_, ball_meshes_;
};

}  // namespace tropism::detail
