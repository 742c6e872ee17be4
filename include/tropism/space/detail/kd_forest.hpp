#pragma once
// An index's members again, in trees, for the searches that have no radius to choose cells by.

#include <tropism/space/detail/index.hpp>
#include <tropism/space/detail/kd_tree.hpp>

namespace tropism::detail {

/// Items that come and go. Newcomers make a tree of their own, which takes in the last ones until
/// it is under half the size of the one before (Bentley and Saxe's method). So there are few trees,
/// and an item is seldom built into another.
template <int Dim, class Scalar, bool Boxes>
class KdForest {
 public:
  using Tree = KdTree<Dim, Scalar, Boxes>;

  std::span<const Tree> trees() const { return {trees_.data(), count_}; }
  std::size_t size() const { return size_; }
  std::uint64_t key_of(Id id) const { return keys_[id]; }

  /// Of an item's leaf, which shows how dense it is there; or -1 if the item is absent, or its tree
  /// too small to say.
  TROPISM_INLINE Scalar diagonal2_at(Id id) const {
    if (id >= homes_.size() || homes_[id].tree == no_id) return -1;
    const Tree& tree = trees_[homes_[id].tree];
    return 2 * tree.size() > size_ ? tree.diagonal2_at(homes_[id].place) : -1;
  }

  /// Keeps its memory, unless that is far more than `expected` items need.
  void clear(std::size_t expected) {
    if (homes_.capacity() / 16 > expected + 4096) reset(*this);
    homes_.clear();
    keys_.clear();
    newcomers_.clear();
    count_ = size_ = 0;
    homes_.reserve(expected);
    keys_.reserve(expected);
    newcomers_.reserve(expected);
  }

  /// Inserts an item, or moves it. Follow a series of puts and erasures by settle().
  TROPISM_INLINE void put(Id id, std::uint64_t key, const Box<Dim, Scalar>& box) {
    while (homes_.size() <= id) {
      homes_.push({no_id, 0});
      keys_.push(0);
    }
    typename Tree::Item item;
    for (int axis = 0; axis < Dim; ++axis) {
      item.at[axis] = box.low[axis];
      if constexpr (Boxes) item.at[Dim + axis] = box.high[axis];
    }
    item.id = id;
    if (const Home home = homes_[id]; home.tree != no_id) {
      if (home.tree != waiting && keys_[id] == key && trees_[home.tree].nudge(home.place, item))
        return;
      erase(id);
    }
    homes_[id] = {waiting, static_cast<Id>(newcomers_.size())};
    keys_[id] = key;
    newcomers_.push(item);
    ++size_;
  }

  /// Harmless if the id is absent.
  void erase(Id id) {
    if (id >= homes_.size() || homes_[id].tree == no_id) return;
    const Home home = homes_[id];
    if (home.tree == waiting) {
      newcomers_[home.place] = newcomers_.back();
      homes_[newcomers_.pop().id] = home;
    } else {
      trees_[home.tree].erase(home.place, keys_.data());
    }
    homes_[id].tree = no_id;
    --size_;
  }

  TROPISM_NOINLINE void settle() {
    std::size_t kept = 0;
    while (kept < count_ && 2 * (trees_[kept].size() + one_leaf) > trees_[kept].places()) ++kept;
    for (; count_ != 0; --count_) {
      const Tree& last = trees_[count_ - 1];
      if (count_ <= kept && (newcomers_.empty() || last.size() > 2 * newcomers_.size() + one_leaf))
        break;
      for (std::size_t place = 0; place < last.places(); ++place)
        if (last.id_at(place) != no_id) newcomers_.push(last.item_at(place));
    }
    if (newcomers_.empty()) return;
    if (count_ == trees_.size()) trees_.push({});
    Tree& tree = trees_[count_];
    if (tree.capacity() / 16 > newcomers_.size() + 4096) reset(tree);
    tree.build(newcomers_, keys_.data());
    for (Id place = 0; place < tree.size(); ++place)
      homes_[tree.id_at(place)] = {static_cast<Id>(count_), place};
    newcomers_.clear();
    ++count_;
  }

 private:
  static constexpr Id waiting = no_id - 1;
  static constexpr std::size_t one_leaf = Tree::Leaf::width;

  struct Home {
    Id tree, place;
  };

  Buffer<Tree> trees_;  ///< those from `count_` on only keep their memory
  Buffer<typename Tree::Item> newcomers_;
  Buffer<Home> homes_;
  Buffer<std::uint64_t> keys_;
  std::size_t count_ = 0, size_ = 0;
};

/// The positions or the boxes of an index, with a forest for each of its parts.
template <int Dim, class Scalar, bool Boxes>
class IndexTrees : public JournalReader {
 public:
  using Forest = KdForest<Dim, Scalar, Boxes>;

  /// Up to date.
  TROPISM_INLINE static const IndexTrees& of(const auto& index) {
    return index.journals[Boxes].template read<IndexTrees>(index);
  }

  /// Turns the ids of a forest into the index's.
  struct Naming {
    Id first;
    Strided<Id> id_of_slot;

    TROPISM_INLINE Id operator()(Id own) const {
      return id_of_slot ? id_of_slot[own] : first + own;
    }
  };

  std::size_t size() const { return sorted_.size() + tiled_.size(); }

  /// As a forest's, for a member of the larger one.
  TROPISM_INLINE Scalar diagonal2_at(const auto& index, Id id) const {
    if (sorted_.size() >= tiled_.size()) return sorted_.diagonal2_at(id - index.first_sorted);
    return tiled_.diagonal2_at(index.slot_of_id ? index.slot_of_id[id] : id);
  }

  /// Calls `visit(forest, tree, naming)`.
  TROPISM_INLINE void for_each_tree(const auto& index, const auto& visit) const {
    for (const Forest* forest : {&sorted_, &tiled_}) {
      const Naming naming =
          forest == &sorted_ ? Naming{index.first_sorted, {}} : Naming{0, index.id_of_slot};
      for (const auto& tree : forest->trees())
        if (tree.size() != 0) visit(*forest, tree, naming);
    }
  }

  void follow(const auto& index, const auto* changes) {
    const Id first = index.first_sorted, count = index.has_sorted() ? index.sorted.size() : 0;
    const bool rebuilds = changes == nullptr || version_ != index.sorted.version();
    if (rebuilds) {
      version_ = index.sorted.version();
      sorted_.clear(count);
      for (Id i = 0; i < count; ++i) {
        const Id id = first + i;
        const Vec<Dim, Scalar>& point = index.points[id];
        if (!index.counts(id) || !is_finite(point)) continue;  // an asker may be changing its own
        sorted_.put(i, index.key_of(id), Boxes ? index.boxes[i] : Box{point, point});
      }
    }
    if (changes == nullptr) {
      tiled_.clear(index.tiled.size());
      index.tiled.for_each([this](const auto& entry) { put(entry); });
    } else {
      for (const auto& [entry, is_present] : *changes) {
        is_present ? put(entry) : tiled_.erase(entry.id);
        // After a sort, another thread may be mending `id_of_slot`. Any change since has mended it.
        if (rebuilds || count == 0) continue;
        const Id id = index.id_of_slot[entry.id];
        if (id - first < count && !index.counts(id)) sorted_.erase(id - first);
      }
    }
    sorted_.settle();
    tiled_.settle();
  }

 private:
  void put(const auto& entry) {
    if constexpr (Boxes) {
      tiled_.put(entry.id, entry.key, entry.box);
    } else {
      tiled_.put(entry.id, entry.key, {entry.position, entry.position});
    }
  }

  Forest sorted_, tiled_;
  std::uint64_t version_ = 0;
};

}  // namespace tropism::detail
