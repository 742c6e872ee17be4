// A libFuzzer target for the SVG and DXF readers. docs/reading-drawings.md has its command line.
// Needs: libpolyclipping-dev libpugixml-dev

#include "drawings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  fuzz::check_drawing(std::string(bytes, bytes + size));
  return 0;
}
