#pragma once

#include <assimp/DefaultLogger.hpp>
#include <assimp/LogStream.hpp>
#include <mutex>
#include <tropism/io/detail/files/unit_words.hpp>

namespace tropism::detail {

/// The first of each sort. Those about materials, animation and the like are left out.
struct AssimpComplaints {
  std::string damage;  ///< it made something up
  std::string loss;    ///< it left some geometry out
  std::string other;
};

/// Assimp patches a damaged file, and tells only its log. That is one for the whole process, so
/// listeners take turns, and leave it as they found it.
class AssimpListener : Assimp::LogStream {
 public:
  explicit AssimpListener(AssimpComplaints& complaints)
      : complaints_(complaints),
        lock_(mutex()),
        owns_logger_(Assimp::DefaultLogger::isNullLogger()) {
    if (owns_logger_) Assimp::DefaultLogger::create(nullptr, Assimp::Logger::NORMAL, 0);
    Assimp::DefaultLogger::get()->attachStream(this, severities);
  }
  AssimpListener(const AssimpListener&) = delete;

  ~AssimpListener() override {
    Assimp::DefaultLogger::get()->detachStream(this, severities);
    if (owns_logger_) Assimp::DefaultLogger::kill();
  }

 private:
  static constexpr unsigned severities = Assimp::Logger::Err | Assimp::Logger::Warn;

  static std::mutex& mutex() {
    static std::mutex one;
    return one;
  }

  /// "Error, T0: cause\n" or "Warn,  T0: cause\n"
  void write(const char* message) override {
    const std::string lower = in_lower_case(message);
    const auto mentions = [&](std::initializer_list<const char*> words) {
      for (const char* word : words)
        if (lower.find(word) != std::string::npos) return true;
      return false;
    };
    const std::size_t colon = lower.find(": ");
    if (colon == std::string::npos ||
        mentions({"material", "textur", "shad", "color", "uv ", "normal", "layer", "anim", "track",
                  "light", "camera", "propert", "3dmodel.model"}))
      return;
    std::string& first = lower.starts_with("error")                     ? complaints_.damage
                         : mentions({"dropped", "geometry", "resolve"}) ? complaints_.loss
                                                                        : complaints_.other;
    if (first.empty()) first.assign(message, colon + 2, lower.find('\n') - colon - 2);
  }

  AssimpComplaints& complaints_;
  std::lock_guard<std::mutex> lock_;
  bool owns_logger_;
};

}  // namespace tropism::detail
