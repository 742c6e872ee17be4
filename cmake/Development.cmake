# Settings for the project's own programs. None of them reaches a user's build.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

set(TROPISM_SANITIZE "" CACHE STRING "Sanitizers, as for -fsanitize=")
option(TROPISM_WERROR "Treat warnings as errors" OFF)

add_library(tropism_development INTERFACE)
target_link_libraries(tropism_development INTERFACE tropism::tropism)
if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
  # GCC warns of the base class in `Twig{.root = ...}`, which has no name to initialise it by.
  target_compile_options(tropism_development INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wpedantic;-Wshadow;-Wno-missing-field-initializers>"
    $<$<BOOL:${TROPISM_WERROR}>:$<IF:$<COMPILE_LANGUAGE:CUDA>,--Werror=all-warnings,-Werror>>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # False alarms in std::string.
  target_compile_options(tropism_development INTERFACE $<$<COMPILE_LANGUAGE:CXX>:-Wno-restrict>)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC otherwise spends about 7% of a large file's time collecting garbage. This is in kB.
  target_compile_options(tropism_development INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:--param=ggc-min-heapsize=1000000>)
endif()
if(TROPISM_SANITIZE)
  target_compile_options(tropism_development INTERFACE
    -fsanitize=${TROPISM_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  target_link_options(tropism_development INTERFACE -fsanitize=${TROPISM_SANITIZE})
endif()
foreach(name IN ITEMS compiled app drawings images meshes cutting)
  if(TARGET tropism_${name})
    target_link_libraries(tropism_${name} PRIVATE tropism_development)
  endif()
endforeach()

# Most tests and examples share one copy of the index and one parse of the core, which pays only
# where many are built. The sanitizers see the headers alone.
set(shared_index "")
set(shared_headers "")
if(TROPISM_TESTS AND NOT TROPISM_SANITIZE)
  set(shared_index tropism::compiled)
  set(shared_headers <tropism/core/world.hpp>)
endif()
