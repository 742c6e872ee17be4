# The headers, a CMake package and a pkg-config file. All can be moved, and suit any architecture.

include(CMakePackageConfigHelpers)
set(package_folder share/cmake/tropism)

install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/tropism DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/samples DESTINATION share/tropism)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION share/doc/tropism)
install(TARGETS tropism EXPORT tropism INCLUDES DESTINATION include)
install(EXPORT tropism NAMESPACE tropism:: FILE tropism-targets.cmake DESTINATION ${package_folder})

write_basic_package_version_file(tropism-config-version.cmake
  COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/tropism-config.cmake ${CMAKE_CURRENT_LIST_DIR}/tropism-gpu.cmake
  ${CMAKE_CURRENT_LIST_DIR}/tropism-compiled.cmake ${CMAKE_CURRENT_LIST_DIR}/dropped-calls.awk
  ${CMAKE_CURRENT_LIST_DIR}/tropism-adapters.cmake ${CMAKE_CURRENT_LIST_DIR}/tropism-flags.cmake
  ${CMAKE_CURRENT_LIST_DIR}/tropism-app.cmake ${CMAKE_CURRENT_LIST_DIR}/tropism-page.cmake
  ${PROJECT_BINARY_DIR}/tropism-config-version.cmake DESTINATION ${package_folder})

configure_file(${CMAKE_CURRENT_LIST_DIR}/tropism.pc.in tropism.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tropism.pc DESTINATION share/pkgconfig)
