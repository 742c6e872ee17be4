#include <tropism/core/drawing.hpp>
#include <tropism/core/world.hpp>

#include "support/every_writer.hpp"
#include "support/helpers.hpp"

namespace film_test {

tp::Drawing scattered(tp::Random& random, int count) {
  tp::Drawing dots;
  for (int i = 0; i < count; ++i) dots.draw(random.point_in(tp::Box2{{0, 0}, {1, 1}}));
  return dots;
}

TEST_CASE("a drawing's hash follows its shapes and styles") {
  const auto hash_of = [](const auto& shape, const tp::Style& style) {
    tp::Drawing drawing;
    drawing.draw(shape, style);
    return drawing.hash();
  };
  const tp::Sphere disc{tp::Vec2(1, 2), 3};
  CHECK(hash_of(disc, {}) == hash_of(disc, {}));
  CHECK(hash_of(disc, {}) != hash_of(disc, tp::Colour(1, 0, 0)));
  CHECK(hash_of(disc, {}) != hash_of(tp::Sphere{disc.centre, 4}, {}));
  CHECK(hash_of(disc, {}) != hash_of(tp::Sphere{tp::Vec2(2, 1), 3}, {}));
}

TEST_CASE("growth is stored as changes") {
  const ScratchFolder folder;
  tp::Film film;
  for (std::size_t frame = 1; frame <= 100; ++frame) film.record(writers::Walk{50 * frame});
  CHECK(tp::write_html(folder / "film", film).empty());
  tp::write_html(folder / "still", writers::Walk{5000});
  CHECK(read_file(folder / "film").size() < read_file(folder / "still").size() + 5000);
}

struct Stone : tp::IAgent<Stone> {
  tp::Vec2 position = tp::Vec2::Zero();
  int unseen = 0;

  void update(auto& turn) { turn.settle(); }
  void fields(auto& field) { field("unseen", unseen); }
};

/// Hides the digests by which a film passes over what has not changed.
struct ReadInFull {
  tp::Scene scene;

  static std::string_view kind_name(std::uint32_t) { return "Stone"; }
  std::uint64_t now() const { return scene.now(); }
  std::size_t count() const { return scene.population(); }
  void for_each_figure(tp::Scene::Visitor visit) const {
    scene.for_each([&](const tp::Figure& figure, tp::FigureOrigin origin) {
      origin.digest = nullptr;
      visit(figure, origin);
    });
  }
};

TEST_CASE("a film misses no edit, birth or death among the settled") {
  tp::World<Stone> world({.threads = 1});
  tp::Film quick({.max_frames = 40}), full({.max_frames = 40});
  std::vector<tp::Handle<Stone>> stones;
  tp::Random random(2);
  for (int step = 0; step < 100; ++step) {
    for (int i = 0; i < 5; ++i) stones.push_back(world.add(Stone{}));
    for (int i = 0; i < 9; ++i) {
      const auto handle = stones[random.below(stones.size())];
      if (world.find(handle) == nullptr) continue;
      if (i % 3 == 0) world.edit(handle)->unseen ^= 1;
      if (i % 3 == 1) world.edit(handle)->position[0] += 1;
      if (i % 3 == 2) world.remove(handle);
    }
    world.step();
    quick.record(world);
    full.record(ReadInFull{world});
  }
  const ScratchFolder folder;
  tp::write_html(folder / "quick", quick);
  tp::write_html(folder / "full", full);
  CHECK((read_file(folder / "quick") == read_file(folder / "full")));
}

/// Has a child in each step, which does not show until it has acted.
template <int Variety>
struct Rabbit : tp::IAgent<Rabbit<Variety>> {
  tp::Vec2 position = tp::Vec2::Zero();

  void update(auto& turn) { turn.spawn(Rabbit{}); }
  void fields(auto&) {}
};

struct Law : tp::IDynamics<Law> {
  void fields(auto&) {}
};

TEST_CASE("a film counts each kind's members, drawn or not, and only agents as its population") {
  tp::World<Rabbit<0>, Rabbit<1>, Law> world({.threads = 1});
  world.add(Rabbit<0>{});
  for (int i = 0; i < 3; ++i) world.add(Rabbit<1>{}), world.add(Law{});
  tp::Film film;
  film.record(world);
  world.run(2, [&](auto&) { film.record(world); });
  const ScratchFolder folder;
  tp::write_html(folder / "film", film);
  CHECK_THAT(read_file(folder / "film"),
             mentions(R"("census":[{"name":"population","values":[4,8,16]},)"
                      R"({"name":"Rabbit","values":[1,2,4]},{"name":"Rabbit_2","values":[3,6,12]},)"
                      R"({"name":"Law","values":[3,3,3]}])"));
}

/// One member that shows many shapes, and counts the digests of its fields.
struct Mosaic {
  mutable int digests = 0;

  void for_each_figure(tp::Scene::Visitor visit) const {
    const auto list = [](tp::FieldSink) {};
    const auto fold = [this] { return static_cast<std::uint64_t>(++digests); };
    const tp::Callback<void(tp::FieldSink)> values = list;
    const tp::Callback<std::uint64_t()> digest = fold;
    writers::Walk{100}.for_each_figure([&](const tp::Figure& figure, const tp::FigureOrigin&) {
      visit(figure, {.is_mark = false, .values = &values, .digest = &digest});
    });
  }
};

TEST_CASE("a member's fields are looked at once a frame, however many shapes it shows") {
  const Mosaic mosaic;
  tp::Film film;
  for (int frame = 0; frame < 3; ++frame) film.record(mosaic);
  CHECK(mosaic.digests == 3);
}

TEST_CASE("a film is thinned to its budget, and says so") {
  const ScratchFolder folder;
  const double megabytes = GENERATE(0.15, 0.3, 1.0);
  tp::Random random(1);
  tp::Film film({.megabytes = megabytes});
  for (int frame = 0; frame < 300; ++frame) film.record(scattered(random, 1000));
  const std::string notice = tp::write_html(folder / "film", film);
  const std::string page = read_file(folder / "film");
  CHECK_THAT(notice, mentions("of 300 frames"));
  CHECK(page.find(notice) != std::string::npos);
  CHECK(static_cast<double>(page.size()) <= 1e6 * megabytes);
  CHECK(static_cast<double>(page.size()) > 0.45e6 * megabytes);
}

TEST_CASE("a film that cannot fit keeps its ends, and says so") {
  const ScratchFolder folder;
  tp::Random random(1);
  tp::Film film({.megabytes = 0.1});
  for (int frame = 0; frame < 3; ++frame) film.keep(scattered(random, 20'000));
  const std::string notice = tp::write_html(folder / "film", film);
  CHECK_THAT(notice, mentions("Thinned to 2 of 3"));
  CHECK_THAT(notice, mentions("exceed 0.1 MB"));
}

TEST_CASE("a long run keeps a bounded number of frames") {
  tp::Film film({.max_frames = 50});
  std::size_t most = 0;
  for (int step = 0; step < 5000; ++step) {
    film.record(writers::Walk{1});
    most = std::max(most, film.frame_count());
  }
  CHECK(most <= 50);
  CHECK(film.frame_count() >= 25);
}

}  // namespace film_test
