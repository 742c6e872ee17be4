#pragma once
// The entries of each cell, in key order.
//
// A list is one page: a block with room for a power of two. A cell that outgrows the largest page
// becomes a crowd, which is a sequence of pages, so a change never shifts more than one page.

#include <bit>
#include <tropism/detail/blocks.hpp>

namespace tropism::detail {

/// A page, which is a range of entries; or a crowd's number, with no_id for its size.
struct CellList {
  Id begin, size;

  bool is_crowd() const { return size == no_id; }
};

template <class Entry>
class CellLists {
 public:
  const Entry* entries() const { return entries_.data(); }
  void reserve(std::size_t count) {
    entries_.reserve(count);
    rank_of_id_.reserve(count);
  }

  /// After any with the same key.
  TROPISM_INLINE void insert(CellList& list, const Entry& entry) {
    if (rank_of_id_.size() <= entry.id) rank_of_id_.resize_raw(entry.id + std::size_t{1});
    CellList& page = list.size < page_size ? list : make_room(list, entry.key);
    resize(page, page.size + 1);
    Entry* const first = &entries_[page.begin];
    Id rank = page.size - 1;
    for (; rank != 0 && entry.key < first[rank - 1].key; --rank)
      place(first, rank, first[rank - 1]);
    place(first, rank, entry);
  }

  /// Overwrites the list's entry that has this id and key, and returns its index.
  TROPISM_INLINE Id replace(CellList list, const Entry& entry) {
    const Id index =
        (list.is_crowd() ? page_of(list, entry.key, entry.id) : list).begin + rank_of_id_[entry.id];
    entries_[index] = entry;
    return index;
  }

  /// The entry must be in the list.
  TROPISM_INLINE void erase(CellList& list, std::uint64_t key, Id id) {
    CellList& page = list.is_crowd() ? page_of(list, key, id) : list;
    Entry* const first = &entries_[page.begin];
    for (Id rank = rank_of_id_[id], last = page.size - 1; rank != last; ++rank)
      place(first, rank, first[rank + 1]);
    resize(page, page.size - 1);
    if (&page != &list && page.size == 0) drop_page(list, &page);
  }

  /// Calls `visit(pages, count)` on the pages of some lists, in order, until it returns false.
  TROPISM_INLINE bool for_pages(const CellList* lists, std::size_t count, const auto& visit) const {
    return crowd_count_ == 0 ? visit(lists, count) : for_pages_of_each(lists, count, visit);
  }

 private:
  using Pages = Buffer<CellList>;  ///< two or more, none of them empty
  static constexpr Id page_size = 128;

  TROPISM_NOINLINE bool for_pages_of_each(const CellList* lists, std::size_t count,
                                          auto visit) const {
    for (const CellList* list = lists; list != lists + count; ++list) {
      const Pages* const crowd = list->is_crowd() ? &crowds_[list->begin] : nullptr;
      if (!visit(crowd != nullptr ? crowd->data() : list, crowd != nullptr ? crowd->size() : 1))
        return false;
    }
    return true;
  }

  TROPISM_INLINE void place(Entry* page, Id rank, const Entry& entry) {
    rank_of_id_[entry.id] = static_cast<std::uint16_t>(rank);
    page[rank] = entry;
  }

  /// The last page that begins with no more than `key`, or else the first.
  CellList* page_for(const Pages& pages, std::uint64_t key) const {
    CellList* at = pages.data();
    for (std::size_t size = pages.size(); size > 1; size -= size / 2)
      at += entries_[at[size / 2].begin].key <= key ? size / 2 : 0;
    return at;
  }

  /// Equal keys may lie on several pages.
  TROPISM_COLD CellList& page_of(CellList crowd, std::uint64_t key, Id id) const {
    const Id rank = rank_of_id_[id];
    CellList* page = page_for(crowds_[crowd.begin], key);
    while (rank >= page->size || entries_[page->begin + rank].id != id) --page;
    return *page;
  }

  /// The page of a full list or a crowd that `key` belongs on, split first if it is full.
  TROPISM_COLD CellList& make_room(CellList& list, std::uint64_t key) {
    if (!list.is_crowd()) {
      const Id crowd = vacant_crowds_.empty() ? crowd_count_ : vacant_crowds_.pop();
      if (crowd == crowds_.size()) crowds_.push({});
      crowds_[crowd].push(list);
      list = {crowd, no_id};
      ++crowd_count_;
    }
    Pages& pages = crowds_[list.begin];
    pages.reserve(pages.size() + 1);
    CellList* const page = page_for(pages, key);
    if (page->size < page_size) return *page;

    constexpr Id half = page_size / 2;
    CellList upper{0, 0};
    resize(upper, half);
    for (Id i = 0; i < half; ++i)
      place(&entries_[upper.begin], i, entries_[page->begin + half + i]);
    resize(*page, half);
    std::memmove(page + 1, page, static_cast<std::size_t>(pages.end() - page) * sizeof(CellList));
    pages.resize_within_capacity(pages.size() + 1);
    page[1] = upper;
    return page[entries_[upper.begin].key <= key ? 1 : 0];
  }

  TROPISM_COLD void drop_page(CellList& list, CellList* page) {
    Pages& pages = crowds_[list.begin];
    pages.truncate(pages.size() - 1);
    std::memmove(page, page + 1, static_cast<std::size_t>(pages.end() - page) * sizeof(CellList));
    if (pages.size() > 1) return;
    vacant_crowds_.push(list.begin);
    --crowd_count_;
    list = pages.pop();
  }

  /// The order of the block that a page of this size has; -1 for none.
  static int order_of(Id size) { return size == 0 ? -1 : 32 - std::countl_zero(size - 1); }

  void resize(CellList& page, Id size) {
    const CellList old = page;
    const int from = order_of(old.size), to = order_of(size);
    if (from != to) {
      if (size != 0) page.begin = entries_.take(to);
      for (Id i = 0; i < size && i < old.size; ++i)
        entries_[page.begin + i] = entries_[old.begin + i];
      if (old.size != 0) entries_.give_back(old.begin, from);
    }
    page.size = size;
  }

  Blocks<Entry, &Entry::id> entries_;
  Buffer<std::uint16_t> rank_of_id_;  ///< on its page; raw for an id that is absent
  Buffer<Pages> crowds_;
  Buffer<Id> vacant_crowds_;
  Id crowd_count_ = 0;
};

}  // namespace tropism::detail
