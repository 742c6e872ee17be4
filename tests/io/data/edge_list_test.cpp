#include <tropism/io/edge_list.hpp>

#include "fuzz/edge_lists.hpp"
#include "support/helpers.hpp"

namespace edge_files_test {

using Names = std::vector<std::string>;

tp::EdgeList read(const std::string& text, const tp::EdgeListSettings& settings = {}) {
  return tp::detail::edge_list_in(text, "a", settings);
}

std::string notes_on(const std::string& text) {
  std::string notes;
  read(text, {.note = [&](const std::string& note) { notes += note + '\n'; }});
  return notes;
}

const Names numbered = {
    "2 0 1.5\n0 1 2\n",
    "2 0 {'weight': 1.5}\n0 1 {'colour': 'a, b}', 'note': \"it's\", 'weight': np.int64(2)}\n",
    "2,0,{'at': (1, 2), 'weight': 1.5}\n0,1,{'weight': 2, 'x': 1}\n",
    "# Undirected graph: a.txt\n# Nodes: 3 Edges: 2\n# FromNodeId\tToNodeId\n2\t0\t1.5\n0\t1\t2\n",
    "% sym weighted\n% 2 3 3\n  2  0\t1.5 # first\n\n#0 2\n0 1 2e0",
    "Source,Target,Type,Id,Label,Weight\n2,0,Undirected,0,,1.5\n0,1,Undirected,1,,2.0\n",
    "\xEF\xBB\xBFOur club;;\r\n;;\r\nWeight;To;From\r\n1,5;0;2\r\nWeight;To;From\r\n2;1;0\r\n",
    "\"node_1\",\"node_2\",\"count\"\n\"2\",\"0\",\"1,5\"\n\"0\",\"1\",\"2\"\n",
    "Who knows whom\nPerson,Friend,Years\n2,0,1.5\n0,1,2\n",
    "Who knows whom in our club\n2 0 1,5\n0 1 2,0\n",
    "From,To,Weight\n2.0,0.0,1.5\n0,1.0,2.0\n",
    "2.000000e+00 0.000000e+00 1.500000e+00\n0.000000e+00 1.000000e+00 2.000000e+00\n",
    "Trips from Leeds to York\n2,0,1.5\n0,1,2\n",
    ",source,target,weight\n0,2,0,1.5\n1,0,1,2\n",
    ",u,v,w\n0,2,0,1.5\n1,0,1,2\n",
    ",0,1,2\n0,2,0,1.5\n1,0,1,2\n",
    ",Unnamed: 0,u,v,weight\n0,4,2,0,1.5\n1,9,0,1,2\n",
    "id,u,v,w\n1,2,0,1.5\n2,0,1,2\n",
    "id,friend,weight\n2,0,1.5\n0,1,2\n",
    "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",2,0,1.5\n\"2\",0,1,2\n",
    "\"V1\" \"V2\" \"V3\"\n\"1\" 2 0 1.5\n\"7\" 0 1 2\n",
    "\"weight\" \"to\" \"from\"\n\"1\" 1.5 0 2\n\"2\" 2 1 0\n",
    "source,target,hours\n2,0,1.5\n0,1,2\n",
    ",Id,hours,Source,Target,Label,how\n0,0,1.5,2,0,7,met\n1,1,2,0,1,8,wrote\n",
    "2 0 {'hours': 1.5, 'at': (1, 2)}\n0 1 {'id': 4, 'how': '3', 'hours': np.int64(2)}\n",
    "sep=:\n2:0:1.5\r0:1:2\r"};

const Names named = {
    "\"Lee, Ann\" \"New York\" 1.5\n\"New York\" 007 2\nAl\n",
    "\"Lee, Ann\",New York,1.5\nNew York, 007, 2\nAl\n",
    "Lee, Ann\tNew York\t{'weight': 1.5}\nNew York\t007\t{'weight': 2}\nAl\n",
    "Lee, Ann;New York;1,5\nNew York;007;2\nAl;;\n",
    "Our trips\nLee, Ann;New York;1,5\nNew York;007;2\nAl\n",
    "Trips, 2024\nWho;Where;Days\nLee, Ann;New York;1,5\nNew York;007;2\nAl;;\n",
    "Trips\nSource Node|Target Node|Weight (kg)\nLee, Ann|New York|1.5\nNew York|007|2\nAl\n"};

TEST_CASE("An edge list is the same however it was saved") {
  for (const std::string& text : numbered) {
    CAPTURE(text);
    CHECK(read(text) == tp::EdgeList{3, {{2, 0, 1.5}, {0, 1, 2}}});
  }
  for (const std::string& text : named) {
    CAPTURE(text);
    CHECK(read(text) ==
          tp::EdgeList{4, {{0, 1, 1.5}, {1, 2, 2}}, {"Lee, Ann", "New York", "007", "Al"}});
  }
}

TEST_CASE("Nodes keep their numbers as names, unless those count from 0") {
  CHECK(read("3 1\n1 2\n") == tp::EdgeList{3, {{2, 0}, {0, 1}}, {"1", "2", "3"}});
  CHECK(read("90000000000000000000001 9\n90000000000000000000000 10\n").names ==
        Names{"9", "10", "90000000000000000000000", "90000000000000000000001"});
  CHECK(read("1 01\n").names == Names{"1", "01"});
  CHECK(read("1e+05 7\n7.0 100000\n") == tp::EdgeList{2, {{1, 0}, {0, 1}}, {"7", "100000"}});
  CHECK(read("1.0 1.5\n").names == Names{"1.0", "1.5"});
  CHECK(read("1.000 1\n").names == Names{"1.000", "1"});
  CHECK(read("\"1.0\" 1\n").names == Names{"1.0", "1"});
}

TEST_CASE("A link is not taken for a header or a comment") {
  for (const char* text :
       {"node1 node2\nnode3 node4\n", "source a\nsource target\n", "a b\nc d\n", "x y\ny z\n",
        "a 1\n1 2\n", "1 2\n3 4\n", "Team A,Team B\nTeam C,Team D\n", "a1 a2\nb1 b2\n",
        "from,to\n#a,#b\n%c,d\n"})
    CHECK(read(text).links.size() == 2);
  for (const std::string header : {"node1,node2", "Gene A,Gene B", "from_user,to_user"})
    CHECK(read(header + "\nAnn,Bob\n").names == Names{"Ann", "Bob"});
  CHECK(read("from to\nhere there\n", {.has_header = false}).links.size() == 2);
  CHECK(read("Person,Friend\nAnn,Bob\n", {.has_header = true}).names == Names{"Ann", "Bob"});
  CHECK(read("a likes b\n", {.columns = {"source", "verb", "target"}}).names == Names{"a", "b"});
}

TEST_CASE("The rows' numbers are not taken for the sources") {
  for (const char* text :
       {",u,v\n0,a,b\n1,b,c\n", "Unnamed: 0,Person,Friend\n0,a,b\n1,b,c\n",
        "id,u,v\n1,a,b\n2,b,c\n", "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
        "V1 V2\n1 a b\n2 b c\n", "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n"}) {
    CAPTURE(text);
    CHECK(read(text) == tp::EdgeList{3, {{0, 1}, {1, 2}}, {"a", "b", "c"}});
  }
  CHECK_THAT(notes_on(",u,v\n0,5,6\n"), mentions("links are from column 'u' to 'v'"));
  CHECK(read("id,friend,years\n0,1,5\n0,2,6\n") == tp::EdgeList{3, {{0, 1, 5}, {0, 2, 6}}});
  const std::string staff = "id,boss,years\n0,1,5\n";
  CHECK_THROWS_WITH(read(staff), mentions("could label the rows or be the sources"));
  CHECK(read(staff, {.columns = {"source", "target", "weight"}}) == tp::EdgeList{2, {{0, 1, 5}}});
}

TEST_CASE("A comment that could be a link is a loss") {
  for (const char* text : {"#a,#b\nann,#b\n#b,bo\n", "#a,#b\n#b,#c\n"}) {
    CHECK_THROWS_WITH(read(text), mentions("2 comments (from line 1), which could be links"));
    CHECK_THAT(notes_on(text), mentions("could be links"));
  }
  CHECK(read("#source,target\n# so, then\n#1,2\n0,1\n") == tp::EdgeList{2, {{0, 1}}});
  CHECK(read("#protein1\tprotein2\n0\t1\n") == tp::EdgeList{2, {{0, 1}}});
  CHECK(read("\"#a\",#b\n").names == Names{"#a", "#b"});
}

TEST_CASE("Links are directed if the file or the reader says so") {
  for (const std::string answer : {": false", "=False", ": no", " = 0"})
    CHECK(!read("# directed" + answer + "\n1 2\n").is_directed);
  CHECK(read("# directed: true\n1 2\n").is_directed);
  CHECK(read("# Directed graph\n0\t1\n").is_directed);
  CHECK(read("% asym unweighted\n1 2\n").is_directed);
  CHECK(read("0 1\n", {.is_directed = true}).is_directed);
  const std::string mixed = "Source,Target,Type\n0,1,Undirected\n1,2,Directed\n";
  CHECK(read(mixed) == tp::EdgeList{3, {{0, 1}, {1, 2}, {1, 0}}, {}, true});
  CHECK(read(mixed, {.is_directed = false}) == tp::EdgeList{3, {{0, 1}, {1, 2}}});
}

TEST_CASE("What an edge list passes over or assumes is said") {
  CHECK(notes_on("Source,Target,Weight\na,b,1\n").empty());
  CHECK(notes_on("Club\nfrom,to,cost,type\n# so\na,b,1,kin\nb,a\nc,c,2\nd\n") ==
        "a: passed over 1 title row (line 1)\n"
        "a: passed over column 'type'\n"
        "a: took column 'cost' as the weight\n"
        "a: passed over 1 comment (line 3)\n"
        "a: gave a weight of 1 to 1 link (line 5)\n"
        "a: took 1 row (line 7) as a node alone\n"
        "a: kept 1 self-link (line 6)\n"
        "a: kept 1 link that repeats another, one way or the other\n");
  CHECK_THAT(notes_on("Person,Friend\nAnn,Bob\n"), mentions("first link is from 'Person'"));
  CHECK_THAT(notes_on("a b {'colour': 'red'}\n"), mentions("other than 'weight' in 1 row"));
  CHECK_THAT(notes_on("1 2 1 1700000000\n"), mentions("passed over column 4"));
  CHECK_THAT(notes_on("1,2\n2,NA\n"), mentions("but it also has 1 name (line 2)"));
  CHECK_THAT(notes_on("Ann,Bo\nBo,ann.\n"), mentions("such as 'Ann' and 'ann.'"));
  CHECK_THAT(notes_on("O'Neil,O\xE2\x80\x99Neil\n"), mentions("only in case or punctuation"));
}

TEST_CASE("A bad or ambiguous edge list is refused by its line") {
  const std::pair<const char*, const char*> cases[] = {
      {"", "no rows"},
      {"a b 1\nNew York Boston\n", "line 2: the weight 'Boston' is not a number"},
      {"a b nan\n", "line 1: the weight 'nan' is out of range"},
      {"a;b;1.234\n", "set `decimal_mark`"},
      {"a;b;1.5\nb;c;2,5\n", "line 2: the weight '2,5' does not have"},
      {"from,to,weight\na,b,1,5\n", "line 2: it has 4 cells"},
      {"a,b,1,5\n", "passed over column 4 of 1 row (line 1); set `note`"},
      {"a,b\nfrom,to\nc,d\n", "above the header"},
      {"1,2\n2,3\n3 4\n", "line 3: '3 4' could be one node or several"},
      {"a\tb\nb\tc\nc d\n", "line 3: 'c d' could be one node or several"},
      {"\x1F\x8B", "gunzip"},
      {"from,to\n,b\n", "line 2: the source is empty"},
      {"a,b,1\nc,,2\n", "line 2: it has a weight, but no target"},
      {"a b\n\"c d\n", "line 2: a cell opens with a quote"},
      {"a b {'weight': 2\n", "is not like {'weight': 2}"},
      {"x,y\n1,2\n", "headings of points"},
      {"%%MatrixMarket matrix coordinate\n2 2 1\n1 2\n", "Matrix Market"}};
  for (const auto& each : cases) CHECK_THROWS_WITH(read(each.first), mentions(each.second));
  CHECK(read("a;b;1.234\n", {.decimal_mark = ','}).links[0].weight == 1234);
  CHECK_THROWS_WITH(read("a b\n", {.columns = {"p", "q"}}), mentions("columns must have"));
}

TEST_CASE("Weights under another name are taken, or their loss is said") {
  CHECK_THAT(notes_on("a b {'hours': 2}\n"), mentions("took attribute 'hours' as the weight"));
  CHECK(read("0 1 {'hours': 2}\n1 2 {'weight': 3}\n") == tp::EdgeList{3, {{0, 1}, {1, 2, 3}}});
  for (const char* text : {"from,to,age,hours\n0,1,5,2\n", "0 1 {'age': 5}\n1 2 {'hours': 2}\n"})
    CHECK_THROWS_WITH(read(text), mentions("could be 'age' or 'hours'"));
  CHECK_THROWS_WITH(read("from,to,hours\n0,1,2\n1,2,NA\n"), mentions("line 3: the weight 'NA'"));
  CHECK(read("from,to,year\n0,1,1999\n", {.columns = {"from", "to", "year"}}).links[0].weight == 1);
}

TEST_CASE("What only resembles an edge list is refused by name, even with a note") {
  for (const char* text :
       {"Lee, Ann Bo {'weight': 2.5}\n", "Mary Jo Bo {}\nBo Cy {}\n", "Ann Lee Bo Li 2.5\n",
        "Lee, Ann Bo 2.5\nLee, Ann Cy 1.5\n", "Lee, Jr.,Bo,{'weight': 2}\n"})
    CHECK_THROWS_WITH(notes_on(text), mentions("delimiter=\"\\t\""));
  for (const char* text : {",Ann,Bo,Cy\nAnn,0,1,2\nBo,1,0,0\nCy,2,0,0\n", "a b\na 0 1\nb 1 0\n",
                           "0 1 1\n1 0 0\n1 0 0\n", "0 1 0 0\n0 0 1 0\n0 0 0 1\n1 0 0 0\n"})
    CHECK_THROWS_WITH(notes_on(text), mentions("adjacency matrix"));
  for (const char* text : {"#a.py\n# GMT Thu\n# \na b c\nb\nc\n", "0 1 2 3\n1 2\n2\n3\n"})
    CHECK_THROWS_WITH(notes_on(text), mentions("adjacency list"));
  CHECK(read(",0,1,2\n0,2,0,1\n1,0,1,2\n2,1,2,3\n").links.size() == 3);
  CHECK(read("0 1 1\n1 0 0\n1 0 0\n", {.columns = {"from", "to", "weight"}}).links.size() == 3);
}

TEST_CASE("A message shows a name's visible letters, and spells out the rest") {
  CHECK_THAT(notes_on("Zo\xC3\xAB,Bo\n"), mentions("'Zo\xC3\xAB'"));
  CHECK(tp::detail::quoted_name("\xEB \x1B\xC2\x9B\xE2\x80\x8B") ==
        R"('\xEB \x1B\xC2\x9B\xE2\x80\x8B')");
}

TEST_CASE("Links are told from points and from other text") {
  const auto check = [](tp::TableContents expected, const Names& texts) {
    for (const std::string& text : texts) {
      CAPTURE(text);
      CHECK(tp::detail::contents_in(text, {}) == expected);
    }
  };
  check(tp::TableContents::links, named);
  check(tp::TableContents::links,
        {"Source,Target\n", "# FromNodeId\tToNodeId\n0\t1\n", "0 1 {}\n", "a b\nc d\n",
         "x y\ny z\n", "u,v\n0,1\n1,2\n", "1 2 1 1700\n2 3 1 1800\n", "Ann,1\nBob,1\n"});
  check(tp::TableContents::links_or_points, {"0 1\n1 2\n", "1,2,0.5\n1,3,2\n"});
  check(
      tp::TableContents::other,
      {"", "x,y\n", "x,y\n0,1\n1,2\n", "# x y\n0 1\n1 2\n", "x,y,from,to\n0,1,a,b\n", "1 2\n3 4\n",
       "0 0\n9 0\n9 9\n0 9\n", "0 1\n1 2\n2 -1\n", "0 1\n1 2.5\n", "0,1\n1,2\n2,oops\n",
       "oak,old,1,2\noak,new,3,4\n", "lon,lat\n1.5,2\n1.5,3\n", "name,age\nAnn,30\nBob,40\n",
       "hello world\n", "it is some text\nit is not links\n", std::string("a b\nb c\0", 8)});
  check(tp::TableContents::other,
        {"Survey from Leeds to York\n1.5 2\n3 4\n", "From,To\nx,y\n1,2\n",
         "# from to\n1.5 2\n2 3\n", "10,20\n20,30\n", "name,x,y\noak,n/a,2\noak,2,3\n",
         "#N/A,0\n100,0\n100,60\n", "0,0\n2,0\n2,1\n0,1\n"});
  CHECK(tp::detail::contents_in("1 2\n", {.columns = {"source", "target"}}) ==
        tp::TableContents::links);
  CHECK(tp::detail::contents_in("a b\nb c\n", {.columns = {"x", "y"}}) == tp::TableContents::other);
}

TEST_CASE("An edge list is written as Gephi's table, or as networkx's lines") {
  const ScratchFolder folder;
  const tp::EdgeList list{3, {{0, 1, 0.1}}, {"Lee, Ann", "=1+1", "Al"}, true};
  tp::write_edge_list(folder / "a.CSV", list);
  CHECK(read_file(folder / "a.CSV") ==
        "Source,Target,Type,Weight\n\"Lee, Ann\",'=1+1,Directed,0.1\nAl,,Directed,\n");
  tp::write_edge_list(folder / "a.edges", {3, {{2, 0}}});
  CHECK(read_file(folder / "a.edges") == "# Undirected\n# Source Target\n2 0\n1\n");

  CHECK_THROWS_WITH(tp::write_edge_list(folder / "a.CSV", {2, {}, {"a", "a"}}),
                    mentions("two nodes"));
  CHECK_THROWS_WITH(tp::write_edge_list(folder / "a.CSV", {1, {}, {"a\nb"}}), mentions("node 0"));
  CHECK(tp::read_edge_list(folder / "a.CSV") == list);
  CHECK_THROWS_WITH(tp::read_edge_list(folder / "a.CSV", {.max_bytes = 9}), mentions("limit"));
}

TEST_CASE("Any edge list reads back the same") {
  const Names awkward = {"0",   "1",   "2",   "10",   "007",   "1.0",     "-1",
                         "'-1", "1.5", "1 2", " a",   "a\"b",  "#a",      "%",
                         "//",  "a,b", "a;b", "x",    "y",     "Source",  "Target",
                         "{}",  "=A1", "'",   "a\tb", "sep=;", "\xC3\xA9"};
  tp::Random random(1);
  for (int trial = 0; trial < 400; ++trial) {
    tp::EdgeList list{random.below(6U)};
    list.is_directed = random.chance(0.5);
    if (trial % 4 != 0) {
      list.names.assign(awkward.begin(), trial % 4 == 1 ? awkward.begin() + 6 : awkward.end());
      random.shuffle(list.names);
      list.names.resize(list.node_count);
    }
    const auto nodes = static_cast<std::uint32_t>(list.node_count);
    for (std::int64_t count = random.poisson(nodes / 2.0); count > 0; --count)
      list.links.push_back(
          {random.below(nodes), random.below(nodes), trial % 3 == 0 ? random.normal() : 1});
    CHECK_NOTHROW(fuzz_edge_lists::check_round_trips(list));
  }
}

TEST_CASE("A damaged edge list is read or refused, never worse") {
  tp::Random random(2);
  int accepted = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    std::string text = numbered[random.below(numbered.size())];
    const std::string& other = named[random.below(named.size())];
    for (int edit = 0; edit < 2; ++edit) {
      const std::string piece = other.substr(random.below(other.size()), 3);
      text.replace(random.below(text.size()), 2, piece);
    }
    accepted += fuzz_edge_lists::check(text) ? 1 : 0;
  }
  CHECK(accepted > 100);
}

}  // namespace edge_files_test
