# `cpack`, in the build folder, archives what would be installed.

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME tropism-${PROJECT_VERSION})
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON)
include(CPack)
