#pragma once
// The host system, as unforgiving as a GPU. Work runs in a shuffled order on several threads. Its
// memory starts as noise, ends at a guard page, and faults if it is touched between launches.

#include <sys/mman.h>
#include <unistd.h>

#include <map>
#include <numeric>
#include <tropism/core/detail/crew.hpp>
#include <tropism/gpu/detail/host_system.hpp>
#include <vector>

class StrictSystem : public tropism::detail::gpu::HostSystem {
 public:
  void* allocate(std::size_t bytes) {
    const std::size_t padded = (bytes + 15) / 16 * 16, whole = (padded + page_ - 1) / page_ * page_;
    void* const pages = mmap(nullptr, whole + page_, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) throw std::bad_alloc();
    mprotect(pages, whole, PROT_WRITE);
    std::memset(pages, 0xa5, whole);
    mprotect(pages, whole, PROT_NONE);
    return blocks_.emplace(static_cast<char*>(pages) + whole - padded, Block{pages, whole})
        .first->first;
  }

  void release(void* memory, std::size_t) noexcept {
    if (const auto block = blocks_.extract(memory))
      munmap(block.mapped().pages, block.mapped().bytes + page_);
  }

  void copy_in(void* to, const void* from, std::size_t bytes) {
    const Opened opened(*this);
    std::memcpy(to, from, bytes);
  }
  void copy_out(void* to, const void* from, std::size_t bytes) { copy_in(to, from, bytes); }
  void copy_within(void* to, const void* from, std::size_t bytes) { copy_in(to, from, bytes); }

  void for_each(std::size_t count, const auto& prepare) {
    if (count != 0) run_shuffled(count, prepare(launch()));
  }

  void sort(const auto& items, std::uint32_t count, const auto& prepare) {
    const auto order = prepare(launch());
    const Opened opened(*this);
    random_.shuffle(std::span(items.in(launch()), count));
    HostSystem::sort(items, count, [&](auto) { return order; });
  }

 private:
  struct Block {
    void* pages;
    std::size_t bytes;
  };

  struct Opened {
    const StrictSystem& system;
    explicit Opened(const StrictSystem& own) : system(own) { protect(PROT_READ | PROT_WRITE); }
    ~Opened() { protect(PROT_NONE); }
    void protect(int rights) const {
      for (const auto& [memory, block] : system.blocks_) mprotect(block.pages, block.bytes, rights);
    }
  };

  void run_shuffled(std::size_t count, tropism::Callback<void(std::size_t)> work) {
    constexpr std::size_t tasks = 3;
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), std::size_t{0});
    random_.shuffle(order);
    const Opened opened(*this);
    crew_.run(tasks, [&](std::size_t task) {
      for (std::size_t i = task; i < count; i += tasks) work(order[i]);
    });
  }

  std::size_t page_ = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  std::map<void*, Block> blocks_;
  tropism::Random random_;
  tropism::detail::Crew crew_{{.threads = 3}};
};
