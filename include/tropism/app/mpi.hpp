#pragma once
// Needs: mpich libmpich-dev

#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <tropism/adapters/mpi.hpp>
#include <tropism/app/app.hpp>

#if !defined(TROPISM_MPIEXEC)
#define TROPISM_MPIEXEC "mpiexec"
#endif

namespace tropism {

/// As App, for an MpiWorld. Started alone, the program checks its options and then starts itself
/// again under TROPISM_MPIEXEC.
class MpiApp : public App {
 public:
  MpiApp(const std::string& name, const std::string& description, const AppSettings& defaults = {})
      : App(name, description, defaults) {
    table_.start_group("MPI");
    option("--ranks", ranks_, "Processes; by default they divide the cores between them");
    flag("--traffic", prints_traffic_, "Print what the ranks sent in the last step");
    leave_out({"--ranks", "--traffic"});
    table_.start_group("Model");
    for (const char* variable : {"PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"})
      is_launched_ |= std::getenv(variable) != nullptr;
    if (!is_launched_) return;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_support_);
    program_.speaks = everyone_.emplace(MPI_COMM_WORLD).rank() == 0;
    program_.share_signal = [this](int own) {
      return static_cast<int>(everyone_->most(static_cast<std::uint64_t>(own)));
    };
  }
  ~MpiApp() {
    if (is_launched_) MPI_Finalize();
  }

  int guard(int argc, const char* const* argv, Callback<void()> body) {
    arguments_.assign(argv, argv + argc);
    return App::guard(argc, argv, body);
  }

  /// Each rank has its own max_population, and perhaps its own machine.
  Footprint footprint() const {
    const std::size_t ranks = everyone_ ? everyone_->size() : (std::max)(ranks_, std::size_t{1});
    return {.most = static_cast<double>(max_population) * static_cast<double>(ranks)};
  }

  template <class MakeWorld>
  void simulate(const MpiSettings& mpi, const MakeWorld& make_world) {
    if (world().rng == Rng::java)
      throw Error("--rng java is sequential, so it cannot run across ranks");
    if (!is_launched_) launch();
    if (thread_support_ < MPI_THREAD_FUNNELED && program_.threads != 1)
      throw Error("this MPI library does not allow threads, so give --threads 1");
    const auto load = [&](auto type, const std::string& path) {
      return load_checkpoint<typename decltype(type)::type>(path, mpi, world());
    };
    const auto report = [this](const auto& own) { print_traffic(own.traffic()); };
    const detail::app::Nothing series;
    detail::app::WorldModel model(make_world, load, report, series);
    driver_->play(model);
  }

 private:
  [[noreturn]] void launch() {
    require_between("--ranks", static_cast<double>(ranks_), 1, 256);
    // On one machine the ranks need shared memory alone. Open MPI needs leave to outnumber cores.
    setenv("UCX_TLS", "self,sm", 0);
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
    std::vector<std::string> words = {TROPISM_MPIEXEC, "-n", std::to_string(ranks_)};
    words.insert(words.end(), arguments_.begin(), arguments_.end());
    if (program_.threads == 0) {
      const std::size_t share = hardware_threads() / ranks_;
      words.insert(words.end(), {"--threads", std::to_string(share == 0 ? 1 : share)});
    }
    std::vector<char*> pointers(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execvp(TROPISM_MPIEXEC, pointers.data());
    detail::fail({"cannot start " TROPISM_MPIEXEC ": ", std::generic_category().message(errno)});
  }

  void print_traffic(const MpiTraffic& own) const {
    if (!prints_traffic_) return;
    const std::string line = detail::join({"migrants: ", everyone_->sum(own.migrants),
                                           "\nghosts: ", everyone_->sum(own.ghosts),
                                           "\nbytes: ", everyone_->sum(own.bytes)});
    if (program_.speaks) std::puts(line.c_str());
  }

  std::size_t ranks_ = 2;
  int thread_support_ = 0;  // MPI_Init_thread sets it
  bool is_launched_ = false, prints_traffic_ = false;
  std::vector<std::string> arguments_;
  std::optional<detail::Communicator> everyone_;
};

}  // namespace tropism
