#pragma once
// The little that OutputFile asks of the system. POSIX is used where it exists, as it can sync a
// file and compiles much faster than <filesystem>. A function that fails sets errno.

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <string>

#if __has_include(<unistd.h>) && !defined(_WIN32) && !defined(TROPISM_NO_POSIX)
#include <sys/stat.h>
#include <unistd.h>
#define TROPISM_HAS_POSIX 1
#else
#include <filesystem>
#endif

namespace tropism::detail {

struct FileStatus {
  bool exists, is_regular;
  unsigned permissions;
};

#if defined(TROPISM_HAS_POSIX)

inline FileStatus status_of(const char* path) {
  struct stat status = {};
  const bool exists = ::stat(path, &status) == 0;
  return {exists, S_ISREG(status.st_mode), status.st_mode & 0777U};
}

inline void follow_links(std::string& path) {
  char real[4096];  // PATH_MAX, or more
  if (::realpath(path.c_str(), real) != nullptr) path = real;
}

inline void set_permissions(const char* path, unsigned permissions) {
  ::chmod(path, static_cast<mode_t>(permissions));
}

inline bool sync_to_disk(std::FILE* file) {
  return ::fsync(::fileno(file)) == 0 || errno == EINVAL;
}

inline bool replace_file(const char* from, const char* to) { return std::rename(from, to) == 0; }

#else

inline FileStatus status_of(const char* path) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path, ignored);
  return {std::filesystem::exists(status), std::filesystem::is_regular_file(status),
          static_cast<unsigned>(status.permissions()) & 0777U};
}

inline void follow_links(std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(path, error);
  if (!error) path = real.string();
}

inline void set_permissions(const char* path, unsigned permissions) {
  std::error_code ignored;
  std::filesystem::permissions(path, static_cast<std::filesystem::perms>(permissions), ignored);
}

inline bool sync_to_disk(std::FILE*) { return true; }

inline bool replace_file(const char* from, const char* to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  errno = error.default_error_condition().value();
  return !error;
}

#endif

}  // namespace tropism::detail
