#pragma once
// An adapter's CMake target compiles it once, and defines TROPISM_LINKS_NAME for its users, whose
// files then see only declarations. Without CMake, the header holds everything.

#if defined(TROPISM_COMPILING_ADAPTER)
#define TROPISM_ADAPTER_BODY
#else
#define TROPISM_ADAPTER_BODY inline
#endif
