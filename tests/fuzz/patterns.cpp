// A libFuzzer target for the rule and pattern parsers. docs/pattern-files.md has its command line.

#include "patterns.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  const std::string text(bytes, bytes + size);
  fuzz::check_rule(text);
  fuzz::check_pattern(text);
  return 0;
}
