#include "rollback.hpp"

#include "support/helpers.hpp"

namespace rollback_test {

using rollback::Moth, rollback::Peer;

tp::World<Moth> first_level(std::size_t threads) {
  tp::World<Moth> world(threaded({}, threads), Moth::Shared{tp::Vec2(0, 0), tp::Vec2(0, 0)});
  for (int i = 0; i < 100; ++i) world.add(Moth{.position = world.random().direction() * 30});
  return world;
}

TEST_CASE("two peers that get each other's inputs late agree with one that gets them on time") {
  constexpr std::size_t frames = 120;
  tp::Random random(GENERATE(1U, 2U, 3U));
  std::vector<tp::Vec2> lamps[2];
  for (auto& own : lamps)
    while (own.size() < frames)
      own.push_back(own.empty() || random.chance(0.3) ? tp::Vec2(random.direction() * 20)
                                                      : own.back());
  tp::World<Moth> referee = first_level(1);
  std::vector<std::uint64_t> hashes = {referee.hash()};
  for (std::size_t frame = 0; frame < frames; ++frame) {
    referee.shared() = {lamps[0][frame], lamps[1][frame]};
    referee.step();
    hashes.push_back(referee.hash());
  }
  REQUIRE(std::ranges::any_of(referee.all(), [](const Moth& moth) { return moth.serial() > 110; }));

  Peer peers[2];
  for (std::size_t own = 0; own < 2; ++own) {
    Peer& peer = peers[own];
    peer.world = first_level(own + 1);
    int wrong_guesses = 0, stalls = 0;
    for (std::size_t frame = 0, heard = 0; frame < frames; ++frame) {
      peer.receive(own, lamps[own][frame]);
      const bool is_last = frame + 1 == frames;
      if (is_last || random.chance(0.15)) {
        const std::size_t delay = is_last ? 0 : random.below(4U);
        while (heard + delay <= frame) peer.receive(1 - own, lamps[1 - own][heard++]);
      }
      peer.run_to(frame + 1);
      const bool is_right = peer.world.hash() == hashes[peer.world.now()];
      if (heard > frame) CHECK(is_right);
      wrong_guesses += is_right ? 0 : 1;
      stalls += peer.world.now() <= frame ? 1 : 0;
    }
    CHECK((wrong_guesses > 10 && stalls > 0));
  }
  CHECK((peers[0].world.hash() == hashes.back() && peers[1].world.hash() == hashes.back()));
}

TEST_CASE("the manual's rollback is the one that is tested") {
  const std::string source = read_file(data_file("../core/rollback.hpp"));
  const std::size_t begin = source.find("struct Moth"), end = source.rfind("};\n");
  REQUIRE(begin < end);
  CHECK(read_file(data_file("../../docs/game-loops.md")).find(source.substr(begin, end - begin)) !=
        std::string::npos);
}

}  // namespace rollback_test
