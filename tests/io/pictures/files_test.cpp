// What every writer promises about files and memory.

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include "support/every_writer.hpp"
#include "support/helpers.hpp"

namespace files_test {

namespace fs = std::filesystem;
using writers::Walk;

/// While it lasts, a write past `bytes` in any file fails as on a full disk.
class SizeLimit {
 public:
  explicit SizeLimit(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
    getrlimit(RLIMIT_FSIZE, &before_);
    const rlimit limit{bytes, before_.rlim_max};
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~SizeLimit() {
    setrlimit(RLIMIT_FSIZE, &before_);
    std::signal(SIGXFSZ, handler_);
  }

 private:
  void (*handler_)(int);
  rlimit before_{};
};

TEST_CASE("a full disk gives an error, and leaves the old file and nothing else") {
  const std::size_t count = GENERATE(3U, 5000U);  // the write fails at the end, or on the way
  for (const writers::Writer& writer : writers::all()) {
    CAPTURE(writer.ending, count);
    const ScratchFolder folder;
    const std::string path = folder / ("walk" + writer.ending);
    std::ofstream(path) << "old";
    std::string message;
    try {
      const SizeLimit limit(100);
      writer.write(path, Walk{count}, {.size = 300});
    } catch (const tp::Error& error) {
      message = error.what();
    }
    CHECK_THAT(message, mentions("cannot write " + path));
    CHECK(read_file(path) == "old");
    CHECK(std::distance(fs::directory_iterator(folder.path()), {}) == 1);
  }
}

TEST_CASE("a missing folder is named") {
  const ScratchFolder folder;
  const std::string path = folder / "absent/walk";
  for (const writers::Writer& writer : writers::all())
    CHECK_THROWS_WITH(writer.write(path, Walk{3}, {}), mentions(path));
}

TEST_CASE("a replaced file keeps its links and permissions") {
  const ScratchFolder folder;
  std::ofstream(folder / "real") << "old";
  const fs::perms own = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder / "real", own);
  fs::create_symlink(folder / "real", folder / "link");
  tp::write_svg(folder / "link", Walk{3});
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(read_file(folder / "real").starts_with("<svg"));
  CHECK(fs::status(folder / "real").permissions() == own);
}

TEST_CASE("a descriptor is written where it has got to, so a log loses nothing") {
  const int mode = GENERATE(O_APPEND, 0);  // as after >> and >
  for (const writers::Writer& writer : writers::all()) {
    CAPTURE(writer.ending, mode);
    const ScratchFolder folder;
    writer.write(folder / "alone", Walk{3}, {.size = 50});
    const int log = open((folder / "log").c_str(), O_WRONLY | O_CREAT | mode, 0600);
    const std::string name = "/dev/fd/" + std::to_string(log);
    fs::create_symlink(name, folder / "stdout");
    fs::create_symlink("stdout", folder / "link");
    CHECK(write(log, "before", 6) == 6);
    for (const std::string& path : {name, (folder / "link").string()})
      writer.write(path, Walk{3}, {.size = 50});
    CHECK(write(log, "after", 5) == 5);
    close(log);
    const std::string alone = read_file(folder / "alone");
    CHECK((read_file(folder / "log") == tp::detail::join({"before", alone, alone, "after"})));
  }
}

TEST_CASE("a bad setting is named, and no file is made") {
  const ScratchFolder folder;
  const std::string path = folder / "walk";
  const Walk walk{3};
  CHECK_THROWS_WITH(tp::write_svg(path, walk, {.size = 0}), mentions("size"));
  CHECK_THROWS_WITH(tp::write_html(path, walk, {.taper = 2}), mentions("taper"));
  CHECK_THROWS_WITH(tp::write_obj(path, walk, {.tube_radius = -1}), mentions("tube_radius"));
  CHECK_THROWS_WITH(tp::write_plotter_svg(path, walk, {.margin = 200}), mentions("margin"));
  CHECK_THROWS_WITH(tp::write_plotter_svg(path, walk, {.max_pens = 0}), mentions("max_pens"));
  CHECK_THROWS_WITH(tp::write_html(path, tp::Film()), mentions("empty"));
  CHECK_THROWS_WITH(tp::Film({.megabytes = 0}), mentions("megabytes"));
  CHECK_THROWS_WITH(tp::Film().plot("sheep", 1), mentions("sheep"));
  CHECK(fs::is_empty(folder.path()));
}

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
std::size_t heap_added(const writers::Writer& writer, double taper) {
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  const ScratchFolder folder;
  const std::size_t before = heap();
  std::size_t peak = before;
  writer.write(folder / "walk", Walk{110'000, 2, [&] { peak = std::max(peak, heap()); }},
               {.size = 100, .taper = taper});
  return peak - before;
}

TEST_CASE("writers keep no copy of the figures, but for a batch or a compact page") {
  for (const writers::Writer& writer : writers::all()) {
    CAPTURE(writer.ending);
    if (writer.ending == ".pdf") {
      CHECK(heap_added(writer, 0.3) < 10'000'000);  // no two lines are of one width
    } else {
      CHECK(heap_added(writer, 0) < (writer.ending == ".plot.svg" ? 6'000'000U : 1'000'000U));
    }
  }
}
#endif

}  // namespace files_test
