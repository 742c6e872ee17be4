#pragma once
// Merges every rank's ordered records into one ordered stream on rank 0, a block at a time, so that
// files and pictures can be written without any rank holding the whole world.

#include <queue>
#include <tropism/adapters/detail/communicator.hpp>
#include <tuple>

namespace tropism::detail {

/// Records are in order of this.
struct RecordPlace {
  std::uint64_t major, minor;
};

class RecordStream {
 public:
  /// Writes this rank's record with the given index.
  using Produce = Callback<RecordPlace(std::size_t index, ByteWriter& out)>;

  RecordStream(const Communicator& ranks, std::size_t count, Produce produce)
      : ranks_(ranks), count_(count), produce_(produce) {}

  /// Collective. `consume` runs on rank 0 alone. If it throws, or any rank's `produce` does, this
  /// throws on rank 0, and the other ranks still return.
  void merge(Callback<void(std::string_view record)> consume) {
    if (ranks_.rank() != 0) {
      for (bool more = true; more;) {
        const std::string_view block = next_block();
        ranks_.send(0, block);
        more = !block.empty();
      }
      return;
    }
    sources_.resize(ranks_.size());
    for (std::size_t rank = 0; rank < ranks_.size(); ++rank) advance(rank);
    while (!heads_.empty()) {
      const std::size_t rank = std::get<2>(heads_.top());
      heads_.pop();
      try {
        if (!failure_) consume(sources_[rank].record);
      } catch (...) {
        failure_ = std::current_exception();
      }
      advance(rank);
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Source {
    std::string block;
    ByteReader in{};
    std::string_view record;
  };

  enum Content : std::uint64_t { records, message };

  /// Empty at the end. Any other block starts with its Content.
  std::string_view next_block() {
    block_.clear();
    if (produced_ == count_) return {};
    try {
      block_.natural(records);
      for (; produced_ < count_ && block_.view().size() < 1 << 16; ++produced_) {
        record_.clear();
        const RecordPlace place = produce_(produced_, record_);
        block_.natural(place.major);
        block_.natural(place.minor);
        block_.text(record_.view());
      }
    } catch (...) {
      produced_ = count_;
      block_.clear();
      block_.natural(message);
      block_.text(current_message());
    }
    return block_.view();
  }

  void advance(std::size_t rank) {
    Source& source = sources_[rank];
    while (source.in.remaining() == 0) {
      rank == 0 ? (void)(source.block = next_block()) : ranks_.receive(rank, source.block);
      if (source.block.empty()) return;
      source.in = ByteReader(source.block);
      if (source.in.natural() == message)
        failure_ = std::make_exception_ptr(Error(source.in.text()));
    }
    heads_.push(Head{source.in.natural(), source.in.natural(), rank});
    source.record = source.in.text_view();
  }

  using Head = std::tuple<std::uint64_t, std::uint64_t, std::size_t>;

  const Communicator& ranks_;
  std::size_t count_, produced_ = 0;
  Produce produce_;
  ByteWriter block_, record_;
  std::exception_ptr failure_;
  std::vector<Source> sources_;
  std::priority_queue<Head, std::vector<Head>, std::greater<>> heads_;
};

}  // namespace tropism::detail
