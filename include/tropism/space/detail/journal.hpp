#pragma once
// What has changed in an index since its trees were last used.
//
// Most programs never ask for trees. So an index holds only this, which is closed, and knows
// nothing of their type, until the first query that needs them.

#include <atomic>
#include <memory>
#include <mutex>
#include <tropism/detail/buffer.hpp>

namespace tropism::detail {

struct JournalReader {
  virtual ~JournalReader() = default;
};

template <class Entry>
class Journal {
 public:
  struct Change {
    Entry entry;
    bool is_present;  ///< otherwise only its id means anything
  };

  bool is_open() const { return is_open_; }

  /// Once starting afresh would be as cheap as catching up, it closes.
  TROPISM_NOINLINE void note(const Change& change) {
    if (changes_.size() >= room_) return close();
    stir();
    changes_.push(change);
  }

  /// Something has changed that the reader can find out for itself.
  void stir() { is_read_.store(false, std::memory_order_relaxed); }

  void close() {
    stir();
    is_open_ = false;
    reset(changes_);
  }

  /// The one reader, after `reader.follow(index, changes)`, where null changes mean that anything
  /// may have happened. Several threads may call this at once, but nothing else meanwhile.
  template <class Reader>
  TROPISM_INLINE const Reader& read(const auto& index) {
    if (!is_read_.load(std::memory_order_acquire)) [[unlikely]]
      catch_up<Reader>(index);
    return static_cast<const Reader&>(*reader_);
  }

 private:
  template <class Reader>
  TROPISM_NOINLINE void catch_up(const auto& index) {
    const std::lock_guard lock(mutex_);
    if (is_read_.load(std::memory_order_relaxed)) return;
    if (reader_ == nullptr) reader_ = std::make_unique<Reader>();
    auto& reader = static_cast<Reader&>(*reader_);
    reader.follow(index, std::exchange(is_open_, false) ? &changes_ : nullptr);  // it may throw
    changes_.clear();
    room_ = reader.size() / 2 + 64;
    is_open_ = true;
    is_read_.store(true, std::memory_order_release);
  }

  bool is_open_ = false;
  std::atomic<bool> is_read_ = false;
  std::size_t room_ = 0;
  Buffer<Change> changes_;
  std::unique_ptr<JournalReader> reader_;
  std::mutex mutex_;
};

}  // namespace tropism::detail
