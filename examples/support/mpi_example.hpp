#pragma once
// As Example, for an MpiWorld. Started alone, the program checks its options and then starts itself
// again under mpiexec.

#include <unistd.h>

#include <cstdlib>
#include <tropism/adapters/mpi.hpp>

#include "example.hpp"

class MpiExample : public Example {
 public:
  MpiExample(const std::string& name, const std::string& description, const Defaults& defaults)
      : Example(name, description, defaults) {
    start_group("MPI");
    option("--ranks", ranks_, "Processes; by default they divide the cores between them");
    flag("--traffic", prints_traffic_, "Print what the ranks sent in the last step");
    start_group("Model");
    for (const char* variable : {"PMI_RANK", "PMIX_RANK", "OMPI_COMM_WORLD_RANK"})
      is_launched_ |= std::getenv(variable) != nullptr;
    if (!is_launched_) return;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &thread_support_);
    speaks_ = everyone_.emplace(MPI_COMM_WORLD).rank() == 0;
    interruption = [this] {
      const auto own = static_cast<std::uint64_t>(Checkpoints::interruption());
      return static_cast<int>(everyone_->most(own));
    };
  }
  MpiExample(const MpiExample&) = delete;
  MpiExample& operator=(const MpiExample&) = delete;
  ~MpiExample() {
    if (is_launched_) MPI_Finalize();
  }

  int guard(int argc, char** argv, tp::Callback<void()> body) {
    arguments_.assign(argv, argv + argc);
    return Example::guard(argc, argv, body);
  }

  /// Each rank has its own max_population, and perhaps its own machine.
  Room room() const {
    const std::size_t ranks = everyone_ ? everyone_->size() : (std::max)(ranks_, std::size_t{1});
    return {.most = static_cast<double>(max_population) * static_cast<double>(ranks)};
  }

  template <class MakeWorld>
  void simulate(const tp::MpiSettings& mpi, const MakeWorld& make_world) {
    if (world().rng == tp::Rng::java)
      throw tp::Error("--rng java is sequential, so it cannot run across ranks");
    if (!is_launched_) launch();
    if (thread_support_ < MPI_THREAD_FUNNELED && threads_ != 1)
      throw tp::Error("this MPI library does not allow threads, so give --threads 1");
    using World = decltype(make_world());
    const auto report = [this](const World& world) { print_traffic(world.traffic()); };
    play(resume_path().empty() ? make_world()
                               : tp::load_checkpoint<World>(resume_path(), mpi, world()),
         report, Nothing{});
  }

 private:
  [[noreturn]] void launch() {
    tp::require_between("--ranks", static_cast<double>(ranks_), 1, 256);
    // On one machine the ranks need shared memory alone. Open MPI needs leave to outnumber cores.
    setenv("UCX_TLS", "self,sm", 0);
    setenv("OMPI_MCA_rmaps_base_oversubscribe", "1", 0);
    setenv("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe", 0);
    std::vector<std::string> words = {MPIEXEC, "-n", std::to_string(ranks_)};
    words.insert(words.end(), arguments_.begin(), arguments_.end());
    if (threads_ == 0) {
      const std::size_t share = tp::hardware_threads() / ranks_;
      words.insert(words.end(), {"--threads", std::to_string(share == 0 ? 1 : share)});
    }
    std::vector<char*> pointers(words.size() + 1, nullptr);
    for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
    execvp(MPIEXEC, pointers.data());
    tp::detail::fail({"cannot start " MPIEXEC ": ", std::generic_category().message(errno)});
  }

  void print_traffic(const tp::MpiTraffic& own) const {
    if (!prints_traffic_) return;
    const std::string line = tp::detail::join({"migrants: ", everyone_->sum(own.migrants),
                                               "\nghosts: ", everyone_->sum(own.ghosts),
                                               "\nbytes: ", everyone_->sum(own.bytes)});
    if (speaks_) std::puts(line.c_str());
  }

  std::size_t ranks_ = 2;
  int thread_support_ = MPI_THREAD_SINGLE;
  bool is_launched_ = false, prints_traffic_ = false;
  std::vector<std::string> arguments_;
  std::optional<tp::detail::Communicator> everyone_;
};
