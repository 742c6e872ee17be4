// A libFuzzer target for the checkpoint loader. docs/checkpoints.md has its command line.

#include "checkpoints.hpp"

#include <filesystem>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const auto path = std::filesystem::temp_directory_path() / "tropism-fuzz.checkpoint";
  fuzz::check_checkpoint({bytes, bytes + size}, path.string());
  return 0;
}
