#include <tropism/core/drawing.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/read_csv.hpp>

#include "fuzz/tables.hpp"
#include "walker.hpp"

namespace read_csv_test {

using fuzz_tables::Specimen;
using Points = std::vector<std::array<double, 3>>;

/// A file, and the notes on it.
struct Sheet {
  ScratchFolder folder;
  std::filesystem::path path = folder / "a.csv";
  std::string notes;

  explicit Sheet(const std::string& text = "") { std::ofstream(path, std::ios::binary) << text; }

  tp::CsvSettings noting(tp::CsvSettings settings = {}) {
    settings.note = [this](const std::string& note) {
      notes += note.substr(path.string().size() + 2) + '\n';
    };
    return settings;
  }

  Points points(const tp::CsvSettings& settings = {}) const {
    Points result;
    for (const tp::Vec3& p : tp::read_points<3>(path, settings))
      result.push_back({p[0], p[1], p[2]});
    return result;
  }

  /// Without the file's name.
  std::string refusal(const std::function<void()>& read) const {
    try {
      read();
    } catch (const tp::Error& error) {
      return std::string(error.what()).substr(path.string().size() + 2);
    }
    return "accepted";
  }
};

const std::vector<std::string> spellings = {
    "x,y,z\n1.5,-2,3\n1234.25,5,0.125\n",
    "\xEF\xBB\xBFX,Y,Z\r\n1.5,-2,3\r\n1234.25,5,0.125",
    "x,y,z\r1.5,-2,3\r1234.25,5,0.125\r",
    "x;y;z\n1,5;-2;3\n1234,25;5;0,125\n",
    "x;y;z;\n1,5;-2;3;\n;;;\n\n1.234,25;5;0,125;;\n",
    "x\ty\tz\n1,5\t\u22122\t+3\n1\u00A0234,25\t5\t1,25E-01\n",
    "\"x\",\"y\",\"z\"\n\"1,5\",\"-2\",\"3\"\n\"1234,25\", \"5\" ,\"0,125\"\n",
    "x,y,z\n1.5,-2,3\n\"1,234.25\",5,.125\n",
    "sep=|\nx|y|z\n1.5|-2|3\n1234.25|5|0.125\n",
    "Survey of the site, east wing,,\nDate,2024\n,,\nx,y,z\n1.5,-2,3\n1234.25,5,0.125\n",
    "Name,Z,Note,Y,X\nA,3,\"two\nlines, \"\"quoted\"\"\",-2,1.5\nB,0.125,a;b,5,1234.25\n",
    "X (mm),Y [cm],z_m\n1.5,-0.2,0.003\n1234.25,0.5,0.000125\n",
    "x,y,z\ncm,cm,[cm]\n0.15,-0.2,0.3\n123.425,0.5,0.0125\n",
    "Position X,Position Y,Position Z\n1.5,-2,3\n1234.25,5,0.125\n",
    "Point,Northing,Easting,Elevation\n1,-2,1.5,3\n2,5,1234.25,0.125\n",
    ",x,y,z\n0,1.5,-2,3\n,x,y,z\n1,1234.25,5,0.125\n",
    "1.5,-2,3\n1234.25,5,0.125\n",
    "Tree 1\t1.5\t-2\t3\nTree 2\t1234.25\t5\t0.125\n",
    "x,y,z,rings\n1.5,-2,3,1 2 3 4 5 6 7 8 9 10 11\n1234.25,5,0.125,1|2|3|4|5|6|7|8|9|10|11\n",
    "1.5, -2, 3\n1234.25, 5, 0.125\n",
    "Trees\nA;1,5;-2;3\nB;1234,25;5;0,125\n",
    "  1,5  -2 3\n1234,25   5 0,125 \n",
    "# x y z\n1.5 -2 3\n# a remark\n1234.25 5 0.125\n",
    "{1.5, -2, 3}\n{1234.25, 5, 0.125}\n",
    "{0;0}\n0. {1.5, -2, 3}\n1. {1234.25, 5, 0.125}\n",
    "id,Centre\n1,\"{1.5, -2, 3}\"\n2,\"{1234.25, 5, 0.125}\"\n"};

TEST_CASE("Every spelling of a table gives the same points") {
  const Points expected = {{1.5, -2, 3}, {1234.25, 5, 0.125}};
  for (const std::string& text : spellings) {
    CAPTURE(text);
    const Sheet sheet(text);
    CHECK(sheet.points() == expected);
    CHECK(tp::dimension_of_points(sheet.path) == 3);
  }
  std::string wide = "\xFF\xFE";
  for (const char c : spellings[3]) wide += {c, '\0'};
  CHECK(Sheet(wide).points() == expected);
  CHECK(tp::dimension_of_points(Sheet("1,2\n").path) == 2);
}

TEST_CASE("A bad or ambiguous table is refused by line, value and setting") {
  const std::pair<const char*, const char*> cases[] = {
      {"", "it has no rows"},
      {"x,y\n1,2\n3,four\n", "line 3: 'four' in column 'y' is not a number"},
      {"x,y,z\n1,2,3\n4,5", "line 3: column 'z' is empty"},
      {"x,y\n1,nan\n", "line 2: 'nan' in column 'y' is not finite"},
      {"x,y\n1,1e999\n", "line 2: '1e999' in column 'y' is out of range"},
      {"x,y\n\"1,2\n3,4\n", "line 2: a cell opens with a quote"},
      {"x,y\n1,5,2,5\n", "line 2: it has 4 cells, but the table has 2 columns"},
      {"x;y\n1,234;5\n", "line 2: '1,234' in column 'x' could have decimals or thousands; set `d"},
      {"x;y\n1,5;2\n2.5;3\n", "line 3: '2.5' in column 'x' is not a number where `decimal_mark`"},
      {"1,2,3,4\n", "line 1: with no header, it is unclear which of the 4 cells from '1' are"},
      {"1,2,x3\n4,5,6\n", "line 2: '6' in column 3 could be z"},
      {"1,two\n3,4\n", "line 1: 'two' is not a number"},
      {"lat,lon\n1,2\n", "line 1: x and y are not among column 'lat', column 'lon'; set `coord"},
      {"x,y,x\n1,2,3\n", "line 1: column 'x' and column 'x' could both be 'x'"},
      {"x (px),y (px)\n1,2\n", "line 1: 'px' in column 'x (px)' is not a known unit of length"},
      {"x (m),y (m),z\n1,2,3\n", "line 1: only one of column 'x (m)' and column 'z' states a unit"},
      {"x,y,n\n1,2,a\n,,b\n", "passed over 1 row (line 3) with no coordinates; set `note`"},
      {"n,x,y\na,1,2\nTotal,1,2\n", "passed over 1 row (line 3) of totals; set `note`"}};
  for (const auto& each : cases) {
    const Sheet sheet(each.first);
    CHECK_THAT(sheet.refusal([&] { sheet.points(); }), Catch::Matchers::StartsWith(each.second));
  }
  const Sheet raised("x,y,z\n1,2,3\n");
  CHECK(raised.refusal([&] { tp::read_points(raised.path); }).starts_with("dropped a z"));
  CHECK(raised.refusal([&] { raised.points({.max_bytes = 5}); }).ends_with("size, 5 bytes"));
}

TEST_CASE("Settings settle what a table leaves open") {
  CHECK(Sheet("x;y\n1,234;5\n").points({.decimal_mark = ','}) == Points{{1.234, 5, 0}});
  CHECK(Sheet("x;y\n1,234;5\n").points({.decimal_mark = '.'}) == Points{{1234, 5, 0}});
  CHECK(Sheet("x;y\n1.234;5\n6;0,5\n").points() == Points{{1234, 5, 0}, {6, 0.5, 0}});
  CHECK(Sheet("1,2,3,4\n").points({.columns = {"id", "y", "x", "z"}}) == Points{{3, 2, 4}});
  CHECK(Sheet("a,b\n1,2\n").points({.columns = {"y", "x"}}) == Points{{2, 1, 0}});
  CHECK(Sheet("lat,lon\n1,2\n").points({.coordinates = {"lon", "lat"}}) == Points{{2, 1, 0}});
  CHECK(Sheet("x (px),y (px)\n1,2\n").points({.unit = 3}) == Points{{3, 6, 0}});
  CHECK(Sheet("x:y\n1:2\n").points({.separator = ':'}) == Points{{1, 2, 0}});
  CHECK(Sheet("x,y,Kind\n1,2,a\n3,4,b\n").points({.kind = "b"}) == Points{{3, 4, 0}});

  Sheet sheet("Trees\nx,y,age\n1,2,3\n,,4\n");
  CHECK(sheet.points(sheet.noting()) == Points{{1, 2, 0}});
  CHECK(sheet.notes ==
        "passed over 1 title row (line 1)\npassed over 1 row (line 4) with no coordinates\n"
        "it has no z, so that is 0\npassed over column 'age'\n");
}

TEST_CASE("A spreadsheet's columns fill an agent's fields") {
  Sheet sheet(
      "Name;X (m);Y (m);Radius (cm);Age;Ripe;Velocity;Owner\n"
      " Oak ;1,5;2;0,5;3,0;TRUE;{1, 2, 3};me\n\"a;b\";3;4;;-128;no;{0, 0, 0};you\n");
  CHECK(sheet.refusal([&] { tp::read_agents<Specimen>(sheet.path); }) ==
        "no field takes column 'Owner'; set `note` to allow that");
  const auto trees =
      tp::read_agents(sheet.path, sheet.noting(), Specimen{.radius = 9, .history = {7}});
  REQUIRE(trees.size() == 2);
  CHECK(trees[0].position == tp::Vec3f(1500, 2000, 0));
  CHECK(trees[0].velocity == tp::Vec3f(1, 2, 3));
  CHECK((trees[0].name == "Oak" && trees[0].radius == 5 && trees[0].age == 3 && trees[0].is_ripe));
  CHECK((trees[1].name == "a;b" && !trees[1].radius && trees[1].age == -128 && !trees[1].is_ripe));
  CHECK(trees[1].history == std::vector{7});

  for (const char* age : {"128", "1.5", "1e30"}) {
    const Sheet old(std::string("x,y,age\n1,2,") + age);
    CHECK(old.refusal([&] { tp::read_agents<Specimen>(old.path); })
              .ends_with("in column 'age' is not a whole number from -128 to 127"));
  }
}

enum class Mood : std::uint8_t { calm, wild = 200 };

/// It leaves marks, shows several shapes, and has fields that share the names of other columns.
struct Gem : tp::IAgent<Gem> {
  tp::Vec2 position = tp::Vec2::Zero();
  double radius = 0, other_radius = 0;
  float shine = 0;
  std::uint64_t serial_number = 0;
  Mood mood = Mood::calm;
  std::optional<tp::Vec2> goal = {};
  std::array<std::pair<char, bool>, 2> pairs = {};
  std::string label = {};

  void update(auto& step) { step.draw(tp::Segment<2>{position, {0, 0}}); }
  void show(auto& canvas) const {
    canvas.draw(tp::Box2{position - tp::Vec2(1, 1), position});
    canvas.draw(tp::Sphere{position, 2.0});
  }
  void fields(auto& field) {
    field("position", position);
    field("radius", radius);
    field("agent_radius", other_radius);
    field("shine_m", shine);
    field("kind", serial_number);
    field("mood", mood);
    field("goal", goal);
    field("pairs", pairs);
    field("label", label);
  }
};

struct Purse : tp::IDynamics<Purse> {
  int money = 0;

  void fields(auto& field) { field("money", money); }
};

TEST_CASE("What write_csv writes reads back with the same bits") {
  std::mt19937_64 bits(1);
  const auto real = [&] { return std::ldexp(static_cast<double>(bits() >> 11), -50) - 4; };
  const char* labels[] = {"", " ", "=1+1", "'=1", "a,\"b\"\r\nc", "\t-", "{1, 2}", "caf\xC3\xA9"};
  std::vector<Gem> gems;
  for (std::size_t i = 0; i < 64; ++i)
    gems.push_back({.position = {real(), real()},
                    .radius = i == 0   ? -tp::infinity
                              : i == 1 ? -0.0
                                       : real() * 1e-300,
                    .other_radius = real(),
                    .shine = i == 0 ? 7.038531e-26F : static_cast<float>(real()),
                    .serial_number = bits(),
                    .mood = i % 2 != 0 ? Mood::wild : Mood::calm,
                    .goal = i % 3 != 0 ? std::optional(tp::Vec2(real(), real())) : std::nullopt,
                    .pairs = {{{static_cast<char>(bits()), true}, {'a', false}}},
                    .label = labels[(i + 6) % 8]});
  gems.push_back(gems.back());
  tp::World<Gem, Walker, Purse> world, copy;
  for (const Gem& gem : gems) world.add(gem);
  world.add(Walker{.position = {0.1, 1e-7}});
  world.add(Purse{.money = -5});
  world.step();
  const Sheet sheet;
  tp::write_csv(sheet.path, world);

  for (const Gem& gem : tp::read_agents<Gem>(sheet.path)) copy.add(gem);
  for (Walker walker : tp::read_agents<Walker>(sheet.path)) {
    CHECK(walker.position == tp::Vec2(0.1 + 0.5, 1e-7));
    walker.position[0] = 0.1;
    copy.add(walker);
  }
  for (const Purse& purse : tp::read_agents<Purse>(sheet.path)) copy.add(purse);
  copy.step();
  CHECK(copy.count() == gems.size() + 2);
  CHECK(copy.hash() == world.hash());
  CHECK(sheet.points().size() == 3 * gems.size() + 1);
  CHECK(sheet.refusal([&] { tp::read_agents<Specimen>(sheet.path); }).ends_with("; set `kind`"));
  tp::write_csv(sheet.path, world, {.origin = true});
  CHECK(tp::read_agents<Gem>(sheet.path).size() == gems.size());
}

TEST_CASE("Each of write_csv's shapes is a point") {
  tp::Drawing drawing;
  drawing.draw(tp::Segment<3>{{1, 2, 3}, {4, 5, 0.1}});
  const Sheet sheet;
  tp::write_csv(sheet.path, drawing);
  CHECK(sheet.points() == Points{{4, 5, 0.1}});
  CHECK(sheet.points({.coordinates = {"x0", "y0", "z0"}}) == Points{{1, 2, 3}});
  drawing.draw(tp::Vec2(7, 8));
  tp::write_csv(sheet.path, drawing);
  CHECK(sheet.points() == Points{{4, 5, 0.1}, {7, 8, 0}});
  CHECK(tp::dimension_of_points(sheet.path) == 3);
  tp::write_csv(sheet.path, tp::Drawing());
  CHECK(sheet.points().empty());
}

TEST_CASE("A damaged table is read or refused, never worse") {
  std::mt19937 random(1);
  int accepted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::string text = spellings[random() % spellings.size()];
    const std::string& other = spellings[random() % spellings.size()];
    for (int edit = 0; edit < 2; ++edit)
      text.replace(random() % text.size(), random() % 3,
                   other.substr(random() % other.size(), random() % 4));
    accepted += fuzz_tables::check(text) ? 1 : 0;
  }
  CHECK(accepted > 100);
}

}  // namespace read_csv_test
