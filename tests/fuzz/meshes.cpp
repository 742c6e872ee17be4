// A libFuzzer target for the OBJ, STL and PLY parsers. docs/reading-files.md has its command line.

#include "meshes.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fuzz_meshes::check({reinterpret_cast<const char*>(bytes), size});
  return 0;
}
