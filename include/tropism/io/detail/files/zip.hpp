#pragma once
// A zip archive without compression, after PKWARE's APPNOTE 6.3, section 4.3.

#include <span>
#include <tropism/geometry/callback.hpp>
#include <tropism/io/detail/files/bytes.hpp>
#include <tropism/io/detail/files/crc32.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <vector>

namespace tropism::detail {

using PieceSink = Callback<void(std::initializer_list<Piece>)>;

struct ZipEntry {
  std::string_view name;
  /// Is called twice, as the size and checksum come first, and must give the same text each time.
  Callback<void(PieceSink)> content;
};

/// Equal entries give equal bytes. A size that is too large is refused before the file is touched.
inline void write_zip(const FilePath& path, std::span<const ZipEntry> entries,
                      std::uint64_t most_bytes = 0xfffffffe) {
  constexpr std::size_t header_size = 30, listing_size = 46, end_size = 22;
  std::vector<std::string> headers;
  ByteWriter directory;
  std::uint64_t offset = 0;
  for (const auto& [name, content] : entries) {
    const std::uint64_t overhead =
        offset + directory.view().size() + header_size + listing_size + 2 * name.size() + end_size;
    Crc32 checksum;
    std::uint64_t size = 0;
    content([&](std::initializer_list<Piece> pieces) {
      for (const Piece& piece : pieces) {
        checksum.add(piece.view());
        size += piece.view().size();
      }
      if (overhead + size > most_bytes)
        fail({"cannot write ", path.string(), ": it would pass the ", most_bytes,
              " bytes that a zip archive can hold"});
    });
    ByteWriter shared;
    shared.fixed(20, 2);          // the version needed
    shared.fixed(0, 4);           // no flags, and stored
    shared.fixed(0x00210000, 4);  // the start of 1980
    shared.fixed(checksum.value(), 4);
    shared.fixed(size << 32 | size, 8);
    shared.fixed(name.size(), 4);  // and no extra field
    headers.push_back(join({"PK\3\4", shared.view(), name}));
    directory.raw("PK\1\2");
    directory.fixed(20, 2);  // the version that made it
    directory.raw(shared.view());
    directory.fixed(0, 6);  // no comment, on the first disk, and binary
    directory.fixed(0, 4);  // no attributes
    directory.fixed(offset, 4);
    directory.raw(name);
    offset += headers.back().size() + size;
  }
  const std::size_t directory_size = directory.view().size();
  directory.raw("PK\5\6");
  directory.fixed(0, 4);  // one disk
  directory.fixed(entries.size() << 16 | entries.size(), 4);
  directory.fixed(directory_size, 4);
  directory.fixed(offset, 4);
  directory.fixed(0, 2);  // no comment

  OutputFile file(path);
  for (std::size_t i = 0; i < entries.size(); ++i) {
    file.write(headers[i]);
    entries[i].content([&file](std::initializer_list<Piece> pieces) { file.write(pieces); });
  }
  file.write(directory.view());
  file.commit();
}

}  // namespace tropism::detail
