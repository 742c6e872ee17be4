#pragma once
// Which rank keeps a member that is being added or loaded. Every rank sees every such member, so
// all can guess at the slabs alike, from those that came before it. A wrong guess costs one
// migration.

#include <tropism/adapters/detail/slabs.hpp>

namespace tropism::detail {

class Dealer {
 public:
  Dealer(std::size_t rank_count, int dimension)
      : dealt_(rank_count), samples_(static_cast<std::size_t>(dimension)) {}

  /// In whatever order members come, no rank gets much more than its share, and none gets its
  /// `most` while another has room.
  std::size_t deal(const Vec3& position, std::size_t most) {
    if (dealt_.size() == 1) return 0;
    const std::uint64_t fair = seen_ / dealt_.size();
    std::size_t rank = slabs_.owner(position[slabs_.axis()]);
    if (!slabs_.is_cut() || dealt_[rank] > fair + fair / 16 + 8 || dealt_[rank] + 1 >= most) {
      while (dealt_[spare_] > fair) spare_ = (spare_ + 1) % dealt_.size();
      rank = spare_;
    }
    ++dealt_[rank];
    learn(position);
    return rank;
  }

 private:
  /// Samples every `stride_`th member, and cuts again whenever their number has doubled.
  void learn(const Vec3& position) {
    if (seen_++ % stride_ == 0)
      for (std::size_t axis = 0; axis < samples_.size(); ++axis)
        samples_[axis].push_back(position[static_cast<int>(axis)]);
    if (seen_ < 16 || !std::has_single_bit(seen_)) return;
    slabs_.cut(dealt_.size(), samples_);
    if (samples_[0].size() < 2048 * dealt_.size()) return;
    stride_ *= 2;
    for (std::vector<double>& sample : samples_) {
      for (std::size_t i = 0; 2 * i < sample.size(); ++i) sample[i] = sample[2 * i];
      sample.resize(sample.size() / 2);
    }
  }

  std::vector<std::uint64_t> dealt_;          ///< by rank
  std::vector<std::vector<double>> samples_;  ///< by axis
  Slabs slabs_;
  std::uint64_t seen_ = 0, stride_ = 1;
  std::size_t spare_ = 0;  ///< the rank that takes those that are not placed by position
};

}  // namespace tropism::detail
