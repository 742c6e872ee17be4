#pragma once
// A kind's links, which follow its members in a checkpoint if the schema says that it has any.

#include <tropism/core/members.hpp>
#include <tropism/io/detail/checkpoints/checkpoint_file.hpp>
#include <tropism/io/detail/checkpoints/codec.hpp>
#include <vector>

namespace tropism::detail {

template <class Kind>
void describe_links(Describer& types) {
  types.add({name_of_kind<Kind>(), ".Links ", Kind::Links::is_directed ? "" : "un", "directed "});
  types.describe(Kind::Links::default_value());
  types.add({"\n"});
}

/// Each member's far ends and values, and then a null handle. An undirected link comes once.
template <class Kind>
void put_links(CheckpointWriter& writer, Encoder& encoder, const Pool<Kind>& pool) {
  for (const Kind& member : Members<Kind>(pool)) {
    pool.links.for_each(member.handle().index, [&](Id slot, const auto& value) {
      const Kind& other = pool.in_slot(slot);
      if (!Kind::Links::is_directed && other.serial() < member.serial()) return;
      encoder.put(other.handle());
      encoder.put(value);
    });
    encoder.put(Handle<Kind>());
    writer.flush_if_full();
  }
}

/// A loaded pool's slots are in creation order.
template <class Kind>
void get_links(Decoder& decoder, Pool<Kind>& pool) {
  struct Record {
    Id from, to;
    typename Kind::Links::Value value;
  };
  std::vector<Handle<Kind>> nodes;
  std::vector<Record> records;
  for (const Kind& member : Members<Kind>(pool)) {
    nodes.push_back(member.handle());
    Handle<Kind> other;
    for (decoder.get(other); other; decoder.get(other)) {
      if (other.index >= pool.living)
        fail({"a link leads to a ", name_of_kind<Kind>(), " that is not in it"});
      records.push_back({nodes.back().index, other.index, Kind::Links::default_value()});
      decoder.get(records.back().value);
    }
  }
  pool.links.fill(pool, nodes, [&](const auto& visit) {
    for (const Record& record : records) visit(record.from, record.to, record.value);
  });
}

}  // namespace tropism::detail
