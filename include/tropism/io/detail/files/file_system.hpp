#pragma once
// The little that writers ask of the system. POSIX is used where it exists, as it can sync a
// file and compiles much faster than <filesystem>. A function that fails sets errno.

#include <cerrno>
#include <charconv>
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

/// The descriptor of this process that a name such as /dev/stdout or /dev/fd/3 stands for, or -1.
inline int descriptor_named(std::string path) {
  std::string descriptors = "/dev/fd";
  follow_links(descriptors);
  for (int links = 0; links < 40; ++links) {
    const std::size_t name = path.rfind('/') + 1;  // 0 if there is no slash
    std::string folder = path.substr(0, name) + '.';
    follow_links(folder);
    int descriptor = -1;
    const char* const end = path.data() + path.size();
    if (folder == descriptors && std::from_chars(&path[name], end, descriptor).ptr == end)
      return descriptor;
    char target[4096];
    const ::ssize_t size = ::readlink(path.c_str(), target, sizeof target);
    if (size <= 0) break;
    path.replace(target[0] == '/' ? 0 : name, path.npos, target, static_cast<std::size_t>(size));
  }
  return -1;
}

/// For writing from the start or, if it names a descriptor, from where that has got to. To open
/// that one afresh would empty a log that the shell is appending to.
inline std::FILE* open_in_place(const std::string& path) {
  const int descriptor = descriptor_named(path);
  if (descriptor < 0) return std::fopen(path.c_str(), "wb");
  std::fflush(stdout);
  const int copy = ::dup(descriptor);
  std::FILE* const file = copy < 0 ? nullptr : ::fdopen(copy, "wb");
  if (file == nullptr && copy >= 0) ::close(copy);
  return file;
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

inline int descriptor_named(const std::string&) { return -1; }
inline std::FILE* open_in_place(const std::string& path) { return std::fopen(path.c_str(), "wb"); }

inline bool sync_to_disk(std::FILE*) { return true; }

inline bool replace_file(const char* from, const char* to) {
  std::error_code error;
  std::filesystem::rename(from, to, error);
  errno = error.default_error_condition().value();
  return !error;
}

#endif

}  // namespace tropism::detail
