#pragma once

namespace tropism {

/// The unit of length that a file states.
enum class Units { none, mm, cm, m, inch, foot };

}  // namespace tropism
