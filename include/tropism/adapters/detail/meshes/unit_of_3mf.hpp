#pragma once

#include <minizip/unzip.h>

#include <memory>
#include <tropism/io/detail/files/remarks.hpp>
#include <tropism/io/detail/files/unit_words.hpp>

namespace tropism::detail {

/// In millimetres. Assimp does not read it, so this looks at the model's opening tag.
inline double unit_of_3mf(const FileRemarks& remarks) {
  const std::unique_ptr<void, int (*)(void*)> archive(unzOpen64(remarks.name.c_str()), unzClose);
  void* const zip = archive.get();
  for (int status = unzGoToFirstFile(zip); status == UNZ_OK; status = unzGoToNextFile(zip)) {
    char name[512] = {}, start[8192];
    unzGetCurrentFileInfo64(zip, nullptr, name, sizeof name - 1, nullptr, 0, nullptr, 0);
    if (!in_lower_case(name).ends_with(".model") || unzOpenCurrentFile(zip) != UNZ_OK) continue;
    const int size = unzReadCurrentFile(zip, start, sizeof start);
    std::string_view tag(start, size < 0 ? 0 : static_cast<std::size_t>(size));
    if (tag.find("<model") == std::string_view::npos) break;
    tag.remove_prefix(tag.find("<model"));
    TextCursor cursor{tag.substr(0, tag.find('>'))};
    for (; !cursor.at_end(); cursor.rest.remove_prefix(1)) {
      TextCursor at = cursor;
      if (at.take_while(TextCursor::is_blank).empty() || !at.skip("unit") || !at.trim().skip('='))
        continue;
      if (!at.trim().skip('"')) at.skip('\'');
      const std::string_view word = at.rest.substr(0, at.rest.find_first_of("\"'"));
      if (const std::optional<double> unit = millimetres_in_word(word)) return *unit;
      remarks.refuse({quoted_text(word), " is not a known unit of length; set `unit`"});
    }
    return 1;
  }
  remarks.refuse({"its unit cannot be found; set `unit`"});
}

}  // namespace tropism::detail
