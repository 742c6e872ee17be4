#pragma once

#include <cstdint>
#include <string_view>
#include <tropism/detail/compiler.hpp>

namespace tropism::detail {

/// The CRC-32 of zlib and PNG, four bytes at a time.
class Crc32 {
 public:
  TROPISM_COLD Crc32() {
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
      std::uint32_t bits = byte;
      for (auto& table : tables_) {
        for (int i = 0; i < 8; ++i) bits = bits >> 1 ^ (0xEDB88320 & (0 - (bits & 1)));
        table[byte] = bits;
      }
    }
  }

  TROPISM_NOINLINE void add(std::string_view bytes) {
    std::uint32_t bits = bits_;
    const auto entry = [&](std::size_t table, std::size_t index) {
      return tables_[table][(bits >> 8 * index ^ static_cast<unsigned char>(bytes[index])) & 255];
    };
    for (; bytes.size() >= 4; bytes.remove_prefix(4))
      bits = entry(3, 0) ^ entry(2, 1) ^ entry(1, 2) ^ entry(0, 3);
    for (; !bytes.empty(); bytes.remove_prefix(1)) bits = bits >> 8 ^ entry(0, 0);
    bits_ = bits;
  }

  std::uint32_t value() const { return ~bits_; }

 private:
  std::uint32_t tables_[4][256];
  std::uint32_t bits_ = ~std::uint32_t{0};
};

}  // namespace tropism::detail
