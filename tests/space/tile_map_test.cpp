#include <array>
#include <tropism/detail/tile_map.hpp>
#include <tropism/random/random.hpp>

#include "support/helpers.hpp"

namespace tile_map_test {

using tp::detail::Id;
using tp::detail::no_id;
using tp::detail::TileMap;

TEST_CASE("A tile map and its copy find just the tiles that are in, even if hashes collide") {
  // Masking the hashes makes them equal, and long runs that wrap round the table's end.
  const TileMap::Hash shared_bits = GENERATE(0U, 0xf0ffffffU);
  constexpr Id count = 400;
  const auto hash_of = [&](Id tile) {
    const auto at = static_cast<int>(tile);
    return TileMap::hash_of(std::array{at % 10 - 5, at / 10 % 20 - 10}, tile / 200) | shared_bits;
  };
  tp::Random random(1);
  TileMap map;
  std::vector<bool> present(count);
  for (int round = 0; round < 20; ++round) {
    const TileMap copy = map;
    std::vector<bool> found(count);
    for (Id tile = 0; tile < count; ++tile)
      found[tile] = copy.find(hash_of(tile), [&](Id other) { return other == tile; }) != no_id;
    REQUIRE(found == present);
    for (int change = 0; change < 100; ++change) {
      const Id tile = random.below(count);
      present[tile] ? map.erase(hash_of(tile), tile) : map.insert(hash_of(tile), tile);
      present[tile] = !present[tile];
    }
  }
}

}  // namespace tile_map_test
