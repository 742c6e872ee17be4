#pragma once

#include <assimp/DefaultLogger.hpp>
#include <assimp/LogStream.hpp>
#include <mutex>
#include <string>
#include <string_view>

namespace tropism::detail {

/// Assimp patches some damage, and tells only its log. That is one for the whole process, so these
/// take turns, and leave it as they found it.
class AssimpErrors : Assimp::LogStream {
 public:
  std::string first;

  AssimpErrors() : lock_(mutex()), owns_logger_(Assimp::DefaultLogger::isNullLogger()) {
    if (owns_logger_) Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
    Assimp::DefaultLogger::get()->attachStream(this, Assimp::Logger::Err);
  }
  AssimpErrors(const AssimpErrors&) = delete;

  ~AssimpErrors() override {
    Assimp::DefaultLogger::get()->detachStream(this, Assimp::Logger::Err);
    if (owns_logger_) Assimp::DefaultLogger::kill();
  }

 private:
  static std::mutex& mutex() {
    static std::mutex one;
    return one;
  }

  /// "Error, T0: cause\n"
  void write(const char* message) override {
    std::string_view cause = message;
    if (const std::size_t colon = cause.find(": "); colon != std::string_view::npos)
      cause.remove_prefix(colon + 2);
    if (first.empty()) first = cause.substr(0, cause.find('\n'));
  }

  std::lock_guard<std::mutex> lock_;
  bool owns_logger_;
};

}  // namespace tropism::detail
