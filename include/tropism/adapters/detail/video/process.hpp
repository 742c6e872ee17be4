#pragma once
// Runs FFmpeg, with no shell, and gives it a folder to work in.

#include <filesystem>
#include <fstream>
#include <system_error>
#include <tropism/io/detail/files/file_system.hpp>
#include <vector>

#if defined(TROPISM_HAS_POSIX)
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#if !defined(__GLIBC__)
extern "C" char** environ;
#endif
#endif

namespace tropism::detail::video {

#if defined(TROPISM_HAS_POSIX)

/// A private temporary folder, which goes with everything in it.
class Workplace {
 public:
  /// `failure` starts the message of any error.
  explicit Workplace(const std::string& failure) {
    const char* const given = std::getenv("TMPDIR");  // NOLINT(concurrency-mt-unsafe)
    const char* const parent = given != nullptr && *given != 0 ? given : "/tmp";
    path_ = join({parent, "/tropism-XXXXXX"});
    if (::mkdtemp(path_.data()) == nullptr)
      fail({failure, "no folder can be made in ", parent, ": ",
            std::generic_category().message(errno)});
  }

  Workplace(const Workplace&) = delete;
  Workplace& operator=(const Workplace&) = delete;

  ~Workplace() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string file(const char* name) const { return join({path_, "/", name}); }

 private:
  std::string path_;
};

/// Its input is one of a pair of sockets: to write to a pipe whose reader had died would raise
/// SIGPIPE. What it says goes to a log, which it can never block on.
class Process {
 public:
  Process(std::vector<std::string> words, std::string log, std::string failure)
      : log_(std::move(log)), failure_(std::move(failure)) {
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    const int theirs = connect();
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, theirs, 0);
    ::posix_spawn_file_actions_addopen(&actions, 1, log_.c_str(), O_WRONLY | O_CREAT | O_TRUNC,
                                       0600);
    ::posix_spawn_file_actions_adddup2(&actions, 1, 2);
    const int error =
        ::posix_spawnp(&id_, words[0].c_str(), &actions, nullptr, arguments.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    ::close(theirs);
    if (error == 0) return;
    ::close(input_);
    fail({failure_, "GIF and MP4 need the program FFmpeg (Debian's ffmpeg), but '", words[0],
          "' cannot be started: ", std::generic_category().message(error)});
  }

  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  ~Process() {
    ::close(input_);
    if (id_ == 0) return;
    ::kill(id_, SIGKILL);
    while (::waitpid(id_, nullptr, 0) < 0 && errno == EINTR) continue;
  }

  void send(std::string_view bytes) {
    while (!bytes.empty()) {
      const ::ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent >= 0) {
        bytes.remove_prefix(static_cast<std::size_t>(sent));
      } else if (errno != EINTR) {
        finish();
        report("stopped before the last frame");
      }
    }
  }

  /// Ends its input, waits, and throws unless it succeeded.
  void finish() {
    ::shutdown(input_, SHUT_WR);
    const ::pid_t id = std::exchange(id_, 0);
    int status = 0;
    while (::waitpid(id, &status, 0) < 0)
      if (errno != EINTR) report("cannot be waited for, as when SIGCHLD is ignored");
    if (WIFSIGNALED(status))
      report(join({"was ended by a signal (", ::strsignal(WTERMSIG(status)), ")"}));
    if (WEXITSTATUS(status) != 0) report(join({"failed with status ", WEXITSTATUS(status)}));
  }

 private:
  /// Sets `input_`, and returns the other end. Neither reaches any other program.
  int connect() {
    int ends[2];
#if defined(SOCK_CLOEXEC)
    const int type = SOCK_STREAM | SOCK_CLOEXEC;
#else
    const int type = SOCK_STREAM;
#endif
    if (::socketpair(AF_UNIX, type, 0, ends) != 0)
      fail({failure_, std::generic_category().message(errno)});
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    input_ = ends[0];
    return ends[1];
  }

  /// With the first few lines that it wrote, which hold the cause.
  [[noreturn]] void report(const std::string& what) const {
    std::string message = failure_ + "FFmpeg " + what;
    std::ifstream log(log_);
    std::string line;
    for (int count = 0; count < 4 && std::getline(log, line); ++count)
      message += (count == 0 ? ": " : "; ") + line.substr(0, 300);
    throw Error(message);
  }

  std::string log_, failure_;
  ::pid_t id_ = 0;
  int input_ = -1;
};

#else

struct Workplace {
  explicit Workplace(const std::string& failure) {
    fail({failure, "FFmpeg cannot be started on this system, so write numbered PNGs instead"});
  }
  std::string file(const char* name) const { return name; }
};

/// Never reached, as there is no Workplace for it.
struct Process {
  Process(const std::vector<std::string>&, const std::string&, const std::string&) {}
  void send(std::string_view) {}
  void finish() {}
};

#endif

}  // namespace tropism::detail::video
