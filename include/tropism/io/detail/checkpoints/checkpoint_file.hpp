#pragma once
// The envelope of a checkpoint: its magic number, version, note, schema, length and checksum.

#include <cstddef>
#include <optional>
#include <span>
#include <tropism/detail/editions.hpp>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/files/bytes.hpp>
#include <tropism/io/detail/files/crc32.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/files/owned_file.hpp>
#include <vector>

namespace tropism::detail {

inline constexpr std::string_view checkpoint_magic = "\x89TROPISM";
inline constexpr std::uint64_t checkpoint_version = 3;  ///< the latest

/// What a checkpoint must agree on with the program that loads it.
struct Schema {
  std::string kinds;  ///< their names
  std::string types;  ///< a line for each kind, Settings and Shared
};

/// A file, or bytes in memory. It borrows either.
template <class Bytes>
struct CheckpointPlace {
  const FilePath* path = nullptr;
  Bytes bytes = {};

  CheckpointPlace(const FilePath& file) : path(&file) {}
  CheckpointPlace(Bytes memory) : bytes(memory) {}
};

using CheckpointTarget = CheckpointPlace<std::vector<std::byte>*>;
using CheckpointSource = CheckpointPlace<std::span<const std::byte>>;

class CheckpointWriter {
 public:
  ByteWriter out;

  TROPISM_COLD CheckpointWriter(CheckpointTarget target, std::string_view note,
                                const Schema& schema, std::uint64_t version)
      : bytes_(target.bytes) {
    if (target.path != nullptr) file_.emplace(*target.path);
    out.raw(checkpoint_magic);
    out.fixed(version, 4);
    out.text(note);
    out.text(schema.kinds);
    out.text(schema.types);
  }

  /// Call between records, to bound the memory.
  void flush_if_full() {
    if (out.view().size() > 1 << 16) flush();
  }

  TROPISM_COLD void commit() {
    out.fixed(size_ + out.view().size() + 12, 8);
    flush();
    out.fixed(checksum_.value(), 4);
    flush();
    if (file_) file_->commit();
  }

 private:
  TROPISM_NOINLINE void flush() {
    checksum_.add(out.view());
    if (file_) {
      file_->write(out.view());
    } else {
      const auto block = std::as_bytes(std::span(out.view()));
      bytes_->insert(bytes_->end(), block.begin(), block.end());
    }
    size_ += out.view().size();
    out.clear();
  }

  std::optional<OutputFile> file_;
  std::vector<std::byte>* bytes_;
  Crc32 checksum_;
  std::uint64_t size_ = 0;
};

/// Reads its source twice: to check it, and then through `in`. Its errors leave the path unsaid.
class CheckpointReader {
 public:
  ByteReader in;
  std::string note;
  std::uint64_t version = 0;

  TROPISM_COLD explicit CheckpointReader(CheckpointSource source) {
    source.path != nullptr ? open_path(*source.path) : refuse(open_bytes(source.bytes));
    note = in.text();
  }

  /// Returns the latest edition whose schema is the file's, or throws.
  TROPISM_COLD int expect(Callback<Schema(int edition)> schema_in) {
    int edition = latest_edition;
    refuse(fault_in_schema(schema_in, edition));
    return edition;
  }

  /// What the constructor or expect() would say of these bytes, or nothing. It raises no error.
  TROPISM_COLD static std::string fault_in(std::span<const std::byte> bytes,
                                           Callback<Schema(int edition)> schema_in) {
    CheckpointReader reader;
    if (std::string fault = reader.open_bytes(bytes); !fault.empty()) return fault;
    reader.in.text();  // the note
    int edition = latest_edition;
    return reader.fault_in_schema(schema_in, edition);
  }

 private:
  static constexpr std::size_t edge = 12;  ///< the size of the header, and of the trailer

  CheckpointReader() = default;

  static void refuse(const std::string& fault) {
    if (!fault.empty()) fail({fault});
  }

  static void check(bool succeeded) {
    if (!succeeded) fail({std::generic_category().message(errno)});
  }

  /// Some of a line, fit for a one-line message.
  static std::string excerpt(const std::string& text, std::size_t from) {
    std::string part = text.substr(from, 60);
    part = part.substr(0, part.find('\n'));
    for (char& c : part) c = static_cast<unsigned char>(c) < ' ' ? '?' : c;
    return part;
  }

  /// Lowers `edition` to the latest whose schema is the file's.
  std::string fault_in_schema(Callback<Schema(int edition)> schema_in, int& edition) {
    const Schema own = schema_in(latest_edition);
    if (const std::string kinds = in.text(); kinds != own.kinds)
      return join(
          {"it holds another model, of ", excerpt(kinds, 0), "; this one is of ", own.kinds});
    const std::string types = in.text();
    for (; edition >= first_edition; --edition)
      if (types == schema_in(edition).types) return {};
    std::size_t same = 0;
    while (same < types.size() && same < own.types.size() && types[same] == own.types[same]) ++same;
    const std::size_t from = same == 0 ? 0 : own.types.find_last_of("{,\n", same - 1) + 1;
    const std::size_t line = same == 0 ? 0 : own.types.rfind('\n', same - 1) + 1;
    return join({"it holds another model: for ",
                 own.types.substr(line, own.types.find(' ', line) - line), " it has `",
                 excerpt(types, from), "` where this one has `", excerpt(own.types, from), "`"});
  }

  std::string fault_in_header(std::string_view start) {
    const std::string_view magic = start.substr(0, checkpoint_magic.size());
    if (start.empty()) return "it is empty";
    if (magic != checkpoint_magic.substr(0, magic.size())) return "it is not a checkpoint";
    if (start.size() < 2 * edge) return "it is truncated";
    version = ByteReader(start.substr(magic.size())).fixed(4);
    if (version == 0) return "it is corrupted: its format version is 0";
    if (version <= checkpoint_version) return {};
    return join(
        {"its format version is ", version, ", newer than this release's ", checkpoint_version});
  }

  /// `checksum` is that of all before the trailer.
  static std::string fault_in_trailer(std::string_view end, std::uint64_t size, Crc32 checksum) {
    checksum.add(end.substr(0, 8));
    ByteReader trailer(end);
    if (trailer.fixed(8) != size) return "it is truncated, or its end is corrupted";
    if (trailer.fixed(4) != checksum.value()) return "it is corrupted: its checksum is wrong";
    return {};
  }

  /// Returns what is wrong with them, if anything.
  std::string open_bytes(std::span<const std::byte> bytes) {
    const std::string_view all(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (std::string fault = fault_in_header(all); !fault.empty()) return fault;
    Crc32 checksum;
    checksum.add(all.substr(0, all.size() - edge));
    in = ByteReader(all.substr(edge, all.size() - 2 * edge));
    return fault_in_trailer(all.substr(all.size() - edge), all.size(), checksum);
  }

  void open_path(const FilePath& path) {
    file_.reset(open_file(path.string(), "rb"));
    check(file_ != nullptr);
    Crc32 checksum;
    std::string block;  // always ends in what may be the trailer
    std::uint64_t size = 0;
    for (;;) {
      const std::size_t held = block.size();
      block.resize(held + (1 << 16));
      const std::size_t read = std::fread(&block[held], 1, block.size() - held, file_.get());
      check(std::ferror(file_.get()) == 0);
      block.resize(held + read);
      if (size == 0) refuse(fault_in_header(block));
      if (read == 0) break;
      size += read;
      checksum.add({block.data(), block.size() - edge});
      block.erase(0, block.size() - edge);
    }
    refuse(fault_in_trailer(block, size, checksum));
    check(std::fseek(file_.get(), edge, SEEK_SET) == 0);
    in = ByteReader(file_.get(), size - 2 * edge);
  }

  OwnedFile file_;
};

/// Calls `read(reader)`, and names the file in any error.
TROPISM_COLD inline void read_checkpoint(CheckpointSource source,
                                         Callback<void(CheckpointReader&)> read) {
  explaining(
      [&] {
        CheckpointReader reader(source);
        read(reader);
      },
      [&](const char* cause) {
        fail({"cannot load ",
              source.path != nullptr ? source.path->string().c_str() : "a checkpoint from memory",
              ": ", cause});
      });
}

}  // namespace tropism::detail
