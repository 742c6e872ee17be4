#pragma once

#include <tropism/io/detail/files/output_file.hpp>

namespace tropism::detail {

/// Streams bytes into a file as base 64.
class Base64 {
 public:
  explicit Base64(OutputFile& file) : file_(file) {}

  /// Takes the low eight bits.
  TROPISM_NOINLINE void put(unsigned byte) {
    group_ = group_ << 8 | (byte & 255);
    if (++count_ == 3) finish();
  }

  TROPISM_NOINLINE void finish() {
    if (count_ == 0) return;
    constexpr const char* digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const unsigned group = group_ << 8 * (3 - count_);
    char text[4];
    for (int i = 0; i < 4; ++i) text[i] = i <= count_ ? digits[group >> (18 - 6 * i) & 63] : '=';
    file_.write(std::string_view(text, 4));
    count_ = 0;
  }

 private:
  OutputFile& file_;
  unsigned group_ = 0;
  int count_ = 0;
};

}  // namespace tropism::detail
