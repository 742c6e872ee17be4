// A libFuzzer target for the walk over a PNG's chunks, a JPEG's segments and their EXIF. Build it
// with `clang++ -std=c++20 -Iinclude -fsanitize=fuzzer,address,undefined`, and seed it with images.

#include <stdexcept>
#include <tropism/adapters/detail/image_header.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  try {
    const tropism::detail::ImageHeader header({reinterpret_cast<const char*>(bytes), size}, "name");
    if (header.width == 0 || header.height == 0 || header.orientation < 1 || header.orientation > 8)
      throw std::logic_error("an impossible header was accepted");
  } catch (const tropism::Error& error) {
    if (!std::string_view(error.what()).starts_with("name: "))
      throw std::logic_error("a message does not name the file");
  }
  return 0;
}
