#pragma once

#include <cstdio>
#include <memory>

namespace tropism::detail {

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

/// Closes itself, and reports no error in doing so.
using OwnedFile = std::unique_ptr<std::FILE, CloseFile>;

}  // namespace tropism::detail
