#pragma once
// The container of binary glTF 2.0: lists of JSON objects, and one buffer that they point into.

#include <tropism/io/detail/files/bytes.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/files/remarks.hpp>
#include <tropism/io/detail/pictures/survey.hpp>

namespace tropism::detail {

/// In quotes, with `_` for control characters and for what is not UTF-8.
inline std::string glb_name(std::string_view text) {
  std::string result = "\"";
  for (const char c : plain_name(text, "", 1000)) {
    if (c == '"' || c == '\\') result += '\\';
    result += c;
  }
  return result + '"';
}

class JsonList {
 public:
  /// Returns its index.
  TROPISM_NOINLINE std::size_t add(std::initializer_list<Piece> item) {
    if (count_ != 0) items_ += ',';
    for (const Piece& piece : item) items_ += piece.view();
    return count_++;
  }

  /// To follow another member. It is nothing if the list is empty, as glTF forbids those.
  std::string as_member(std::string_view name) const {
    return count_ == 0 ? "" : join({",\"", name, "\":[", items_, "]"});
  }

 private:
  std::string items_;
  std::size_t count_ = 0;
};

class GlbFile {
 public:
  enum Component { unsigned_short = 5123, unsigned_int = 5125, single = 5126 };
  enum Target { no_target = 0, of_vertices = 34962, of_indices = 34963 };

  ByteWriter buffer;

  static void require_room(std::uint64_t bytes, const FileRemarks& remarks) {
    if (bytes > 0xffffffff) remarks.refuse({"it would pass the 4 GiB that binary glTF can hold"});
  }

  /// Of what was put in the buffer since the last one. Returns its index.
  std::size_t end_view(Target target) {
    const std::size_t size = buffer.view().size() - start_;
    const std::size_t index =
        views_.add({R"({"buffer":0,"byteOffset":)", start_, R"(,"byteLength":)", size,
                    target == no_target ? "" : join({R"(,"target":)", int{target}}), "}"});
    buffer.fixed(0, (4 - size % 4) % 4);
    start_ = buffer.view().size();
    return index;
  }

  /// The same, with an accessor. `more` holds further members, each after a comma.
  std::size_t end_accessor(Target target, Component component, std::string_view type,
                           std::size_t count, std::string_view more = "") {
    return accessors_.add({R"({"bufferView":)", end_view(target), R"(,"componentType":)",
                           int{component}, R"(,"type":")", type, R"(","count":)", count, more,
                           "}"});
  }

  /// `members` are the document's others, each after a comma.
  void write(const FilePath& path, std::initializer_list<Piece> members,
             const FileRemarks& remarks) const {
    const std::string_view bytes = buffer.view();
    std::string json = R"({"asset":{"version":"2.0","generator":"tropism"})";
    for (const Piece& member : members) json += member.view();
    json += accessors_.as_member("accessors") + views_.as_member("bufferViews");
    if (!bytes.empty()) json += join({R"(,"buffers":[{"byteLength":)", bytes.size(), "}]"});
    json += '}';
    json.append((4 - json.size() % 4) % 4, ' ');
    const std::uint64_t size =
        std::uint64_t{20} + json.size() + (bytes.empty() ? 0 : 8 + bytes.size());
    require_room(size, remarks);

    OutputFile file(path);
    const auto put_words = [&file](std::uint64_t first, std::uint64_t second) {
      ByteWriter words;
      words.fixed(second << 32 | first, 8);
      file.write(words.view());
    };
    file.write("glTF");
    put_words(2, size);
    put_words(json.size(), 0x4e4f534a);  // "JSON"
    file.write(json);
    if (!bytes.empty()) {
      put_words(bytes.size(), 0x004e4942);  // "BIN"
      file.write(bytes);
    }
    file.commit();
  }

 private:
  JsonList views_, accessors_;
  std::size_t start_ = 0;
};

}  // namespace tropism::detail
