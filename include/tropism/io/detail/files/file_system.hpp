#pragma once
// The little that writers ask of the system. POSIX is used where it exists, as it can sync a
// file and compiles much faster than <filesystem>. A function that fails sets errno.

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <tropism/detail/text.hpp>
#include <tropism/io/detail/files/opening.hpp>
#include <tropism/io/file_path.hpp>
#include <utility>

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

inline constexpr std::size_t longest_path = 4096;  ///< PATH_MAX, or more

inline std::string without_links(const std::string& path) {
  char real[longest_path];
  return join({::realpath(path.c_str(), real) != nullptr ? real : path.c_str()});
}

/// The descriptor of this process that a name such as /dev/stdout or /dev/fd/3 stands for, or -1.
TROPISM_COLD inline int descriptor_named(const std::string& given) {
  char descriptors[longest_path], real[longest_path], path[2 * longest_path];
  if (given.size() >= longest_path || ::realpath("/dev/fd", descriptors) == nullptr) return -1;
  std::memcpy(path, given.c_str(), given.size() + 1);
  for (int links = 0; links < 40; ++links) {
    char* const slash = std::strrchr(path, '/');
    char* const name = slash != nullptr ? slash + 1 : path;
    char* end = nullptr;
    const auto descriptor = static_cast<int>(std::strtol(name, &end, 10));
    if (end != name && *end == 0) {
      const char digit = std::exchange(*name, '\0');  // which leaves the folder
      const bool is_found = ::realpath(name == path ? "." : path, real) != nullptr;
      if (is_found && std::strcmp(real, descriptors) == 0) return descriptor;
      *name = digit;
    }
    const ::ssize_t size = ::readlink(path, real, sizeof real - 1);
    if (size <= 0) break;
    real[size] = 0;
    std::memcpy(real[0] == '/' ? path : name, real, static_cast<std::size_t>(size) + 1);
  }
  return -1;
}

/// For writing from the start or, if it names a descriptor, from where that has got to. To open
/// that one afresh would empty a log that the shell is appending to.
inline std::FILE* open_in_place(const std::string& path) {
  const int descriptor = descriptor_named(path);
  if (descriptor < 0) return open_file(path, "wb");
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
  const std::filesystem::file_status status = std::filesystem::status(system_path(path), ignored);
  return {std::filesystem::exists(status), std::filesystem::is_regular_file(status),
          static_cast<unsigned>(status.permissions()) & 0777U};
}

inline std::string without_links(const std::string& path) {
  std::error_code error;
  const std::filesystem::path real = std::filesystem::canonical(system_path(path), error);
  return error ? path : FilePath(real).string();
}

inline void set_permissions(const char* path, unsigned permissions) {
  std::error_code ignored;
  std::filesystem::permissions(system_path(path), static_cast<std::filesystem::perms>(permissions),
                               ignored);
}

inline int descriptor_named(const std::string&) { return -1; }
inline std::FILE* open_in_place(const std::string& path) { return open_file(path, "wb"); }

inline bool sync_to_disk([[maybe_unused]] std::FILE* file) {
#if defined(_WIN32)
  return ::_commit(::_fileno(file)) == 0;
#else
  return true;
#endif
}

inline bool replace_file(const char* from, const char* to) {
  std::error_code error;
  std::filesystem::rename(system_path(from), system_path(to), error);
  errno = error.default_error_condition().value();
  return !error;
}

#endif

}  // namespace tropism::detail
