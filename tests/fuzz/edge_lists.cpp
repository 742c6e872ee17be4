// A libFuzzer target for edge lists. docs/reading-files.md has its command line.

#include "edge_lists.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fuzz_edge_lists::check(std::string(bytes, bytes + size));
  return 0;
}
