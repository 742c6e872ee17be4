#include <tropism/detail/buffer.hpp>

#include "support/helpers.hpp"

#if defined(TROPISM_MAPS_PAGES)

namespace buffer_test {

TEST_CASE("A large buffer grows where it lies, or moves if something is in its way") {
  tp::detail::Buffer<char> buffer;
  buffer.assign(3, 'a');
  buffer.resize_raw(32 << 20);
  buffer[3] = 'b';
  const char* const first = buffer.data();

  buffer.resize_raw(buffer.capacity() + 1);
  buffer.back() = 'c';
  const bool stayed = buffer.data() == first;
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  CHECK(stayed);
#endif

  char* const end = buffer.data() + tp::detail::whole_pages(buffer.capacity());
  auto* const obstacle = static_cast<char*>(tp::detail::map_pages(end, 1));
  *obstacle = 'x';
  buffer.reserve(buffer.capacity() + 1);
  CHECK((buffer.data() != first || !stayed));
  CHECK(std::string(buffer.data(), 4) + buffer.back() + *obstacle == "aaabcx");
  ::munmap(obstacle, 1);
}

}  // namespace buffer_test

#endif
