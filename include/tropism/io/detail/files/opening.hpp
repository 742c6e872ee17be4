#pragma once
// Files by name. Windows would read a name in its own code page, and MinGW's fopen and
// std::filesystem disagree on which that is, so there names are made wide first.

#include <cstdio>
#include <string>

#if defined(_WIN32)
#include <fcntl.h>
#include <io.h>
#include <share.h>
#include <sys/stat.h>

#include <cstring>
#include <filesystem>
#include <tropism/io/detail/files/escape.hpp>
#endif

namespace tropism::detail {

#if defined(_WIN32)

/// For std::filesystem. A name that is not UTF-8, as main()'s arguments may not be, is left to it.
inline std::filesystem::path system_path(const std::string& name) {
  for (std::size_t at = 0, size = 0; at < name.size(); at += size) {
    size = utf8_length(std::string_view(name).substr(at));
    if (size == 0) return name;
  }
  return std::u8string(name.begin(), name.end());
}

inline std::FILE* open_file(const std::string& name, const char* mode) {
  const std::wstring wide_mode(mode, mode + std::strlen(mode));
  return ::_wfsopen(system_path(name).c_str(), wide_mode.c_str(), _SH_DENYNO);
}

/// The C library that MinGW links does not know fopen's "x".
inline std::FILE* create_file(const std::string& name) {
  int descriptor = -1;
  if (::_wsopen_s(&descriptor, system_path(name).c_str(),
                  _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _SH_DENYNO,
                  _S_IREAD | _S_IWRITE) != 0)
    return nullptr;
  std::FILE* const file = ::_fdopen(descriptor, "wb");
  if (file == nullptr) ::_close(descriptor);
  return file;
}

inline void remove_file(const std::string& name) { ::_wremove(system_path(name).c_str()); }

#else

/// For std::filesystem.
inline const std::string& system_path(const std::string& name) { return name; }

inline std::FILE* open_file(const std::string& name, const char* mode) {
  return std::fopen(name.c_str(), mode);
}

/// For writing. If the file exists, it fails with EEXIST.
inline std::FILE* create_file(const std::string& name) { return open_file(name, "wbx"); }

inline void remove_file(const std::string& name) { std::remove(name.c_str()); }

#endif

}  // namespace tropism::detail
