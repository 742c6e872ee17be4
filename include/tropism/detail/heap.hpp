#pragma once
// Where arrays get their memory. Fresh pages are the main cost of a large one, so it asks for huge
// pages, and on Linux the largest are mapped where they can grow without being copied.

#include <cstddef>
#include <cstdint>
#include <new>
#include <tropism/detail/text.hpp>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace tropism::detail {

/// Asks for huge pages under a large block, which saves most of its page faults and TLB misses.
inline void advise_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#if defined(MADV_HUGEPAGE)
  constexpr std::size_t huge_page = 2 << 20;
  if (bytes < 2 * huge_page) return;
  const std::size_t skipped =
      (huge_page - reinterpret_cast<std::uintptr_t>(memory) % huge_page) % huge_page;
  ::madvise(static_cast<char*>(memory) + skipped, (bytes - skipped) / huge_page * huge_page,
            MADV_HUGEPAGE);
#endif
}

#if defined(__linux__) && defined(MADV_HUGEPAGE)

/// malloc recycles smaller blocks, and maps each of these afresh.
inline bool is_mapped(std::size_t bytes, std::size_t alignment) {
  return bytes >= 32 << 20 && alignment <= 4096;
}

/// Rounded up to a multiple of any page size.
inline std::size_t whole_pages(std::size_t bytes) {
  return (bytes + 0xffff) & ~std::size_t{0xffff};
}

/// At `place` if that is free, and otherwise anywhere. Null if there is no memory.
inline void* map_pages(void* place, std::size_t bytes) {
  void* const memory =
      ::mmap(place, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) return nullptr;
  ::madvise(memory, bytes, MADV_HUGEPAGE);
  return memory;
}

/// The start of a wide gap in the address space, or null. Linux fills a gap from its end, and no
/// other of these fits in what is left of it, so the room lasts without being reserved. The odd
/// size keeps blocks from starting in the same sets of a cache.
inline void* find_room() {
  constexpr std::size_t room = (SIZE_MAX >> 30) + (68 << 10);
  void* const place = ::mmap(nullptr, room, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (place == MAP_FAILED) return nullptr;
  ::munmap(place, room);
  return place;
}

#define TROPISM_MAPS_PAGES 1
#endif

inline void* allocate_block(std::size_t bytes, std::size_t alignment) {
#if defined(TROPISM_MAPS_PAGES)
  if (is_mapped(bytes, alignment)) {
    void* const memory = map_pages(find_room(), whole_pages(bytes));
    if (memory == nullptr) fail_for_memory();
    return memory;
  }
#endif
  void* const memory = ::operator new (bytes, std::align_val_t{alignment});
  advise_huge_pages(memory, bytes);
  return memory;
}

/// Makes a block `wanted` bytes long where it lies, and returns whether it could.
inline bool extend_block([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes,
                         [[maybe_unused]] std::size_t alignment,
                         [[maybe_unused]] std::size_t wanted) {
#if defined(TROPISM_MAPS_PAGES)
  if (!is_mapped(bytes, alignment)) return false;
  char* const end = static_cast<char*>(memory) + whole_pages(bytes);
  const std::size_t more = whole_pages(wanted) - whole_pages(bytes);
  void* const added = map_pages(end, more);
  if (added == end) return true;
  if (added != nullptr) ::munmap(added, more);
#endif
  return false;
}

TROPISM_NOINLINE inline void release_block(void* memory, [[maybe_unused]] std::size_t bytes,
                                           std::size_t alignment) noexcept {
#if defined(TROPISM_MAPS_PAGES)
  if (is_mapped(bytes, alignment)) return static_cast<void>(::munmap(memory, whole_pages(bytes)));
#endif
  ::operator delete (memory, std::align_val_t{alignment});
}

}  // namespace tropism::detail
