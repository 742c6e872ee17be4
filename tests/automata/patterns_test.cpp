#include "fuzz/patterns.hpp"

#include "cells.hpp"

namespace patterns_test {

using namespace std::string_literals;

const CellMap pentomino = {
    {{1, 0, 0}, 1}, {{2, 0, 0}, 1}, {{0, 1, 0}, 1}, {{1, 1, 0}, 1}, {{1, 2, 0}, 1}};

std::string rule_of(const std::string& pattern) {
  return tp::rule_text(tp::settings_of(tp::parse_pattern(pattern)));
}

std::vector<std::vector<std::string>> cases() {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : split(read_file(data_file("life/expected.csv")), '\n'))
    if (!line.empty() && !line.starts_with("file,")) rows.push_back(split(line, ','));
  return rows;
}

TEST_CASE("Files as people save them give Golly's populations, or are refused with the cause") {
  const std::map<std::string, std::string> causes = {
      {"bad-rule-digit.rle", "line 1: the rule 'B39/S23' has the digit 9"},
      {"bad-named-rule.rle", "line 1: the rule 'WireWorld' is unsupported"},
      {"bad-symbol.rle", "line 2: unexpected symbol '?'"},
      {"bad-count.rle", "line 2: a run goes past the limit on size"},
      {"bad-b0-unbounded.rle", "line 1: a rule that fills empty space, as B0"},
      {"bad-empty.rle", "the file holds no pattern"}};
  REQUIRE(cases().size() == 28);
  for (const auto& row : cases()) {
    CAPTURE(row[0]);
    const auto path = data_file("life/" + row[0]);
    if (row[2].empty()) {
      CHECK_THROWS_WITH(tp::read_pattern(path), mentions(row[0] + ": " + causes.at(row[0])));
    } else {
      tp::Life life = tp::read_pattern(path);
      life.run(std::stoull(row[1]));
      CHECK(life.population() == std::stoull(row[2]));
    }
  }
}

TEST_CASE("Every spelling of a rule has one meaning") {
  const std::pair<const char*, const char*> spellings[] = {{"b36/s23", "B36/S23"},
                                                           {"S32/B63", "B36/S23"},
                                                           {"B36S23", "B36/S23"},
                                                           {"23/36", "B36/S23"},
                                                           {" B36 / S23 ", "B36/S23"},
                                                           {"B36_S23", "B36/S23"},
                                                           {"Life", "B3/S23"},
                                                           {"3/S23", "B3/S23"},
                                                           {"/S23", "B/S23"},
                                                           {"B3/23", "B3/S23"},
                                                           {"2/S345/4", "345/2/4"},
                                                           {"w110", "W110"},
                                                           {"W30:t9", "W30:T9,9"},
                                                           {"B2/S", "B2/S"},
                                                           {"/2", "B2/S"},
                                                           {"B/S0", "B/S0"},
                                                           {"/2/3", "/2/3"},
                                                           {"B2/S345/C4", "345/2/4"},
                                                           {"B2/S345/4", "345/2/4"},
                                                           {"g4b2s345", "345/2/4"},
                                                           {"23/3/2", "B3/S23"},
                                                           {"34/2h", "B2/S34H"},
                                                           {"1/1/256v", "1/1/256V"},
                                                           {"23/3:t9", "B3/S23:T9,9"},
                                                           {"23/3:P0,7", "B3/S23:P0,7"},
                                                           {"B3/S23:T0,0", "B3/S23"}};
  for (const auto& [text, usual] : spellings) CHECK(tp::rule_text(tp::parse_rule(text)) == usual);
}

TEST_CASE("A rule that we do not run is refused by name") {
  const std::pair<const char*, const char*> refusals[] = {{"", "unsupported"},
                                                          {"23", "unsupported"},
                                                          {"LifeHistory", "unsupported"},
                                                          {"W256", "0 to 255"},
                                                          {"W110H", "unsupported"},
                                                          {"3S23", "unsupported"},
                                                          {"B3/B3", "unsupported"},
                                                          {"1/2/3/4", "unsupported"},
                                                          {"B2-a/S12", "totalistic"},
                                                          {"B2c3/S23", "totalistic"},
                                                          {"B3/S23c4", "totalistic"},
                                                          {"B5/S1V", "digit 5"},
                                                          {"B2/S7H", "digit 7"},
                                                          {"23/3/1", "2 to 256"},
                                                          {"23/3/257", "2 to 256"},
                                                          {"23/3:K9*,9", "Klein"},
                                                          {"23/3:C9,9", "cross-surface"},
                                                          {"23/3:S9", "sphere"},
                                                          {"23/3:T9+1,9", "shifted"},
                                                          {"23/3:T9,", "grid"},
                                                          {"23/3:", "grid"},
                                                          {"23/3:T9999999999,1", "limit"}};
  for (const auto& [text, cause] : refusals)
    CHECK_THROWS_WITH(tp::parse_rule(text), mentions("'"s + text + "'") && mentions(cause));
}

TEST_CASE("One pattern reads the same however it was saved") {
  const auto utf16 = [](const std::string& text, bool big) {
    std::string wide;
    for (const char c : text) wide += big ? std::string{'\0', c} : std::string{c, '\0'};
    return wide;
  };
  const std::string rle = "#N R\r\nx = 3, y = 3\r\nb2o$2o$bo!";
  for (const std::string& text :
       {"\xFF\xFE" + utf16(rle, false),
        "\xFE\xFF" + utf16(rle, true),
        utf16(rle, false),
        rle + "\x1A",
        "#C caf\xE9\rx=3,y=3\rb2o$2o$bo!\r"s,
        "  X = 3, Y = 3,\n\tb2o$\n#C so\n2o$bo"s,
        "x\xC2\xA0= 3, y = 3, rule =\nb2x$2y$bo$!"s,
        "!Name: R\nx = 3, y = 3\nb2o$2o$bo!"s,
        ".oo\n$oo$.o!"s,
        "b0\n2o$2o$bo!"s,
        ".oo\noo.\n.o.\n"s,
        " XX\nXX\n X"s,
        ".OO \r\r\nOO\r\r\n.O\r\r\n"s,
        "\n!x = 1\n.OO\n!so\nOO\n.O"s,
        "#Life 1.05\n#N\n#P\n.**\n#P 0 1\n**\n.*\n"s,
        "#P 1 0\n**\n#P 0 1\n**\n.*\n"s,
        "#P 0 0\n\n.**\n\n**\n  \n.*\n"s,
        "#Life 1.05\n.**\n\n**\n.*"s,
        "[M2] (golly 3.3)\r\n#C x = 1\r\n$$$$$$$.**$\r\n**$.*$\r\n4 0 1 0 2\r\n"s,
        "[M2]\n1 0 0 0 1\n1 0 0 1 0\n2 0 0 1 2\n1 1 1 0 1\n2 4 0 0 0\n3 0 3 0 5"s,
        "#Life 1.06\n1 0\n2 0\n0 1\n1 1\n1 2\n"s}) {
    CAPTURE(text);
    CHECK(cells_of(tp::parse_pattern(text)) == pentomino);
  }
}

TEST_CASE("A rule counts wherever a file names it, unless the caller replaces it") {
  for (const char* text :
       {"#r 23/36\nx = 1, y = 1\no!", "#Life 1.05\n#R 23/36\n#P 0 0\n*", "!Rule: B36/S23\nO",
        "[M2]\n#R B36/S23\n*$", "x = 1, y = 1\nrule = B36/S23 # HighLife\no!"})
    CHECK(rule_of(text) == "B36/S23");
  CHECK(rule_of("#R -1 -1\nx = 1, y = 1\no!") == "B3/S23");
  const tp::LifeSettings seeds = tp::parse_rule("B2/S:T9,9");
  CHECK(tp::settings_of(tp::parse_pattern("x=1,y=1,rule=Odd\no!", {.rule = seeds})) == seeds);
}

TEST_CASE("A pattern is placed on a bounded grid as in Golly") {
  const auto first_cell = [](const std::string& text) {
    const CellMap cells = cells_of(tp::parse_pattern(text));
    return std::array(cells.begin()->first);
  };
  CHECK(first_cell("#CXRLE Gen=3 Pos=-4,-3\nx=1,y=1,rule=23/3:P9,6\no!") == std::array{0, 0, 0});
  CHECK(first_cell("x=5,y=2,rule=23/3:P9,6\no!") == std::array{2, 2, 0});
  CHECK(first_cell("x=1,y=1,rule=23/3:P9,6\n9o!") == std::array{0, 3, 0});
  CHECK(first_cell("x=99,y=99,rule=23/3:P9,6\n50bo!") == std::array{4, 3, 0});
  CHECK(first_cell("#CXRLE Pos=-70,8\no!") == std::array{-70, 8, 0});
}

TEST_CASE("A file that we cannot run is refused with its line and cause") {
  const std::pair<const char*, const char*> refusals[] = {
      {"#C only\n", "pattern: the file holds no pattern"},
      {"#C\n\nx = 3, y = 3, ruel = B2/S\no!", "line 3: the header must read"},
      {"#CXRLE Pos=1\no!", "line 1: #CXRLE needs"},
      {"x = 3, y = 3\r\no$\r\nB!", "line 3: state 2 is not one of the 2 states"},
      {"x = 3, y = 3, rule = /2/99\np!", "line 2: unexpected symbol 'p'"},
      {"x = 3, y = 3\nb2o$2o", "line 2: the file seems cut short"},
      {"0o!", "line 1: a run cannot have the count 0"},
      {"x = 4, y = 1, rule = 23/3:P3,3\n4o!", "line 2: a live cell lies outside the grid"},
      {"#CXRLE Pos=2000000000,0\n2o!", "line 2: a live cell is past the limit"},
      {".O\n.\x01", "line 2: unexpected symbol '\\x01'"},
      {". O .", "line 1: unexpected symbol ' '"},
      {"#Life 1.06\n1 2 3", "line 2: a cell of Life 1.06"},
      {"#CXRLE Gen=1,234\no!", "line 1: the generation must be a whole number"},
      {"[M2] (golly 3.3)\n", "holds no pattern"},
      {"[M2]\n*$\n4 1 2 0 0", "line 3: square 2 is used before"},
      {"[M2]\n*$\n5 1 0 0 0", "line 3: square 1 is of level 3, not 4"},
      {"[M2]\n*$\n4 1 0 0", "line 3: a macrocell's square is"},
      {"[M2]\n........*$", "line 2: a macrocell's picture is over 8 x 8"},
      {"[M2]\n*$\n**$\n4 2 0 0 0", "line 4: the file seems cut short"},
      {"[M2]\n1 2 0 0 0", "state 2 is not one of the 2 states"},
      {"[M2]\n63 0 0 0 0", "line 2: a square is past the limit"},
      {"\x1F\x8B\x08", "unpack it"},
      {"100000001o!", "line 1: the pattern is past the limit on size, 100000000 live cells"},
      {"99000000o!", "1048576 kilobytes"},
      {"x = 1, y = 1, rule = B0/S:T99999,99999\no!", "line 1: the pattern is past the limit"}};
  for (const auto& [text, cause] : refusals)
    CHECK_THROWS_WITH(tp::parse_pattern(text), mentions(cause));
  CHECK_THROWS_WITH(tp::parse_pattern("o64$o64$o!", {.max_kilobytes = 2}), mentions("2 kilobytes"));
  CHECK_THROWS_WITH(tp::read_pattern(data_file("life/plain.rle"), {.max_bytes = 38}),
                    mentions("limit on size, 38 bytes"));
  CHECK_THROWS_WITH(tp::read_pattern(data_file("life/absent.rle")), mentions("cannot read"));
  CHECK_THROWS_WITH(tp::read_pattern(data_file("life")), mentions("cannot read"));
}

TEST_CASE("A macrocell is counted before it is unfolded") {
  const auto tower = [](const char* picture, int top) {
    std::string text = "[M2]\n"s + picture + '\n';
    for (int level = 4; level <= top; ++level) {
      const std::string part = ' ' + std::to_string(level - 3);
      text += tp::detail::join({level, part, part, part, part, "\n"});
    }
    return text;
  };
  CHECK(tp::parse_pattern(tower("*$", 8)).population() == 32 * 32);
  CHECK(tp::parse_pattern(tower("$", 62)).population() == 0);
  CHECK_THROWS_WITH(tp::parse_pattern(tower("*$", 62)), mentions("100000000 live cells"));
}

TEST_CASE("The generation is read and written") {
  for (const char* text :
       {"#CXRLE Pos=0,0 Gen=9876543210123\n3o!", "[M2]\n#G 9876543210123\n***$"}) {
    tp::Life life = tp::parse_pattern(text);
    life.run(2);
    CHECK(life.population() == 3);
    CHECK_THAT(tp::rle_text(life), mentions(" Gen=9876543210125\nx = 3, y = 1"));
  }
  for (const char* text : {"#CXRLE Gen=-5\no!", "#CXRLE Gen=99999999999999999999\no!"})
    CHECK(tp::parse_pattern(text).generation() == 0);
}

TEST_CASE("An elementary rule draws its history down the plane") {
  tp::Life life = tp::parse_pattern("x = 1, y = 1, rule = W110\no!");
  life.run(4);
  CHECK(tp::rle_text(life).ends_with("rule = W110\n4bo$3b2o$2b3o$b2obo$5o!\n"));
  CHECK_THROWS_WITH(tp::make_life(tp::parse_rule("W1")), mentions("bounded grid"));
}

TEST_CASE("RLE is written as Golly spells it, and reads back the same") {
  CHECK(tp::rle_text(tp::parse_pattern("#CXRLE Pos=-4,2\nb2o$2o3$bo!")) ==
        "#CXRLE Pos=-4,2\nx = 3, y = 5, rule = B3/S23\nb2o$2o3$bo!\n");
  const tp::Life fading = tp::parse_pattern("rule = /2/256\nX.2pAyO!");
  CHECK(cells_of(fading) ==
        CellMap{{{0, 0, 0}, 24}, {{2, 0, 0}, 25}, {{3, 0, 0}, 25}, {{4, 0, 0}, 255}});
  CHECK(tp::rle_text(fading).ends_with("\nX.2pAyO!\n"));
  CHECK(tp::parse_pattern(tp::rle_text(tp::make_life())).population() == 0);

  const ScratchFolder folder;
  for (const char* rule : {"B3/S23:T101,67", "345/2/40H:P70,130", "B013/S2V:T5,4"}) {
    tp::Life life = tp::make_life(tp::parse_rule(rule));
    tp::Random random;
    life.scatter(random, 0.3);
    life.run(30);
    tp::write_rle(folder / "soup.rle", life);
    const tp::Life read = tp::read_pattern(folder / "soup.rle");
    CHECK(tp::settings_of(read) == tp::settings_of(life));
    CHECK(cells_of(read) == cells_of(life));
    for (const std::string& line : split(read_file(folder / "soup.rle"), '\n'))
      REQUIRE(line.size() <= 70);
  }
}

TEST_CASE("Mutated rules and files are refused plainly, or survive being written and read") {
  std::vector<std::string> files = {"#Life 1.05\n#R 23/3\n#P -1 2\n**\n", "#Life 1.06\n1 -2\n",
                                    "[M2]\n#G 7\n.*$**$\n4 1 0 0 1\n5 2 2 0 2\n",
                                    "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 1 1\n"};
  for (const auto& row : cases()) files.push_back(read_file(data_file("life/" + row[0])));
  const std::vector<std::string> rules = {"B3/S23", "345/2/4H:T30,20", "S1/B1V:P5,0", "W30"};
  tp::Random random;
  const auto mutant = [&](const std::vector<std::string>& parents) {
    constexpr std::string_view likely = "0123456789999bo$!.AXpyO*#=,/:-BSTPHV \r\n";
    std::string text = parents[random.below(parents.size())];
    for (int edits = 1 + random.below(3); edits > 0; --edits) {
      const std::size_t at = random.below(text.size() + 1);
      const char symbol = random.chance(0.9) ? likely[random.below(likely.size())]
                                             : static_cast<char>(random.below(256));
      const std::size_t copies = random.chance(0.1) ? random.below(12U) : 1;
      text.replace(at, random.below(3U), copies, symbol);
    }
    return text;
  };
  int patterns_read = 0, rules_read = 0;
  for (int i = 0; i < 10'000; ++i) {
    const std::string file = mutant(files);
    const std::string rule = mutant(rules);
    CAPTURE(file, rule);
    REQUIRE_NOTHROW(patterns_read += fuzz::check_pattern(file) ? 1 : 0);
    REQUIRE_NOTHROW(rules_read += fuzz::check_rule(rule) ? 1 : 0);
  }
  CHECK(patterns_read > 1000);
  CHECK(rules_read > 500);
}

}  // namespace patterns_test
