#pragma once

#include <filesystem>
#include <tropism/io/detail/files/remarks.hpp>

namespace tropism::detail {

/// As UTF-8, without a byte-order mark.
inline std::string table_text(std::string bytes, const FileRemarks& remarks) {
  if (const bool big = bytes.starts_with("\xFE\xFF"); big || bytes.starts_with("\xFF\xFE")) {
    std::u16string wide;
    for (std::size_t i = 2; i + 1 < bytes.size(); i += 2)
      wide += static_cast<char16_t>(static_cast<unsigned char>(bytes[big ? i : i + 1]) << 8 |
                                    static_cast<unsigned char>(bytes[big ? i + 1 : i]));
    try {
      const std::u8string narrow = std::filesystem::path(wide).u8string();
      bytes.assign(narrow.begin(), narrow.end());
    } catch (const std::system_error&) {
      remarks.refuse({"it is not valid UTF-16; save it as CSV in UTF-8"});
    }
  }
  while (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
  if (bytes.ends_with('\x1A')) bytes.pop_back();
  if (bytes.find('\0') != std::string::npos)
    remarks.refuse({"it is not plain text; save it as CSV in UTF-8"});
  return bytes;
}

}  // namespace tropism::detail
