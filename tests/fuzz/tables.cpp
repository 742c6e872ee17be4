// A libFuzzer target for the CSV readers. docs/reading-files.md has its command line.

#include "tables.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fuzz_tables::check(std::string(bytes, bytes + size));
  return 0;
}
