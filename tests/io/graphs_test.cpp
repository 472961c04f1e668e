#include "io/import/graph.hpp"
#include "refusal.hpp"

namespace minflip::detail {
namespace {

// The cells that each vertex's move changes, as "013 ...".
std::string neighbourhoods(std::string_view text) {
  std::string all;
  for (const Move& move : moves_of(read_graph(memory_source(text), "in"))) {
    for (const auto& [cell, step] : move.changes) all += std::to_string(cell);
    all += ' ';
  }
  return all;
}

// DQc is the example of nauty's formats.txt: five vertices, with the edges 0-2, 0-4, 1-3 and 3-4.
TEST(Graphs, EveryFormatGivesTheSameGraph) {
  for (const char* text :
       {"DQc", ">>graph6<<DQc\r\n", "~??DQc", "0 2\n0 4\n1 3\n3 4", "# by hand\n5 4\n1 3\n3 1\n2 2\n2 4\n5 1",
        "Source,Target\n\"10\",\"30\"\n10,50\n20,40 {}\n40 50 % last", "10 30\n10\t50 # a, b; c\n20\t40\n40 50",
        "Id;Weight;To;From\n7;0,5;1;3\n8;;1;5\n9;1;2;4\n10;1;4;5", ",source,target\n0,1,3\n1,1,5\n2,2,4\n3,4,5",
        "\tsrc\tdst\n0\t1\t3\n1\t1\t5\n2\t2\t4\n3\t4\t5", "source target weight\n1 3 2\n1 5 2\n2 4 2\n4 5 2",
        "a\nb\nc\nd\na c\na e\nb d\nd e", "c note\np edge 5 4\nn 1 7\ne 1 3\ne 1 5\nc more\ne 2 4\ne 4 5",
        "p tw 5 4\n1 3\n1 5\n2 4\n4 5", "p edge 5 8\ne 1 3\ne 1 5\ne 2 4\ne 4 5", ":DgH_~",
        "3.0,1.0\n1,5.0\n2e0,4.00\n04,5", "P COL 5 4\nE 1 3\nE 3 1\nE 1 5\nE 2 4\nE 4 5"})
    EXPECT_EQ(neighbourhoods(text), "024 13 02 134 034 ") << text;
  EXPECT_EQ(neighbourhoods("p edge 2 0"), "0 1 ");
  EXPECT_EQ(neighbourhoods("1 2\n3"), "01 01 2 ");
}

TEST(Graphs, FaultsNameTheLineAndTheCause) {
  for (const auto& [text, parts] : std::vector<BadInput>{{"\n", {"no vertices"}},
                                                         {"DQ", {"line 1", "need 3"}},
                                                         {"DQc\nDQc", {"line 2", "second graph"}},
                                                         {"&DI?AO?", {"digraph6"}},
                                                         {"~~~~~~~~", {"1048576"}},
                                                         {"p edge 3 3\ne 1 2", {"line 1", "promises 3"}},
                                                         {"p edge 3 1\ne 0 2", {"line 2", "'0'"}},
                                                         {"p edge 9999999999 0", {"1048576"}},
                                                         {"e 1 2", {"p edge"}},
                                                         {"1 2\n2 3 4", {"line 2", "weight"}},
                                                         {"1,2\n,3", {"line 2", "lacks a vertex"}},
                                                         {"1,2\n#REF!,3", {"line 2", "lacks a vertex"}},
                                                         {"My graph\n1 2", {"line 1", "title", "--graph-header"}},
                                                         {"3 2\n1 2\n1 3", {"line 1", "p edge 3 2"}}})
    EXPECT_TRUE(mentions(refusal([&] { neighbourhoods(text); }), parts));
}

// As "name-name name-name lone".
std::string edges_in(std::string_view text, const char* format = "", const char* header = "") {
  const Graph graph =
      read_graph(memory_source(text), "in", GraphOptions({.graph_format = format, .graph_header = header}));
  const auto name = [&](std::size_t vertex) {
    return graph.names.empty() ? std::to_string(vertex + 1) : graph.names[vertex];
  };
  std::string all;
  std::vector<bool> met(graph.vertices);
  for (const auto& [from, to] : graph.edges) {
    all += name(from) + '-' + name(to) + '|';
    met[from] = met[to] = true;
  }
  for (std::size_t vertex = 0; vertex < graph.vertices; vertex++) all += met[vertex] ? "" : name(vertex) + '|';
  return all;
}

TEST(Graphs, NamesAreReadWhole) {
  for (const auto& [text, edges] : std::vector<std::pair<std::string, std::string>>{
           {"C# F#\nF# a%20b % note", "C#-F#|F#-a%20b|"},
           {"Room 1,Room 2 # door\nRoom 2,hall", "Room 1-Room 2|Room 2-hall|"},
           {"\"Room #1\",\"a, \"\"b\"\"\"", "Room #1-a, \"b\"|"},
           {"New York\tBoston", "New York-Boston|"},
           {"\"a b\" c", "a b-c|"},
           {"a,b\n\"Living room\"\na,b", "a-b|Living room|"},
           {"upper, hall;attic\nattic;pantry", "upper, hall-attic|attic-pantry|"},
           {"a; b,c\nc,d", "a; b-c|c-d|"},
           {"Smith, Al\tBo\nBo\tCy", "Smith, Al-Bo|Bo-Cy|"},
           {"a,\t\"b\"\nb,\tc", "a-b|b-c|"},
           {"node2 node1\nnode1 node3", "node2-node1|node1-node3|"},
           {"a,\"b\n\n# c\"\na,d", "a-b\n\n# c|a-d|"},
           {"a,5\" nail\na,6\" nail", "a-5\" nail|a-6\" nail|"},
           {"caf\u00E9,hall\ncafe\u0301,attic", "caf\u00E9-hall|caf\u00E9-attic|"},
           {"a b {'weight': 1, 'x': 2}\nb c #door", "a-b|b-c|"},
           {"node1 node2 {}\nnode2 node3 {}", "node1-node2|node2-node3|"},
           {"3 1 {}\n1 2 {}", "1-2|1-3|"},
           {"1.0 1.1", "1.0-1.1|"},
           {"Bo\nEmma\nAl Bo", "Bo-Al|Emma|"},
           {"House plan\nsource,target\na,b\nsource,target\nb,c", "a-b|b-c|"},
           {"source,a\nsource,target", "source-a|source-target|"},
           {"1,2\n3,4", "1-2|3-4|"}})
    EXPECT_EQ(edges_in(text), edges) << text;
}

TEST(Graphs, WhatHasTwoReadingsNamesTheOptionThatSettlesIt) {
  struct Doubt {
    const char *text, *format, *header, *edges;
  };
  for (const Doubt& doubt :
       std::vector<Doubt>{{"Room #1,Room #2", "csv", "", "Room #1-Room #2|"},
                          {"hall,Room # 1", "csv", "", "hall-Room # 1|"},
                          {"#a,b\nb,#c", "csv", "", "#a-b|b-#c|"},
                          {"a,b\n#2,b", "csv", "", "a-b|b-#2|"},
                          {"a,Top 10 % club", "csv", "", "a-Top 10 % club|"},
                          {"\"V1\",\"V2\"\nann,bob", "", "yes", "ann-bob|"},
                          {"c,\nc,b", "csv", "", "c-b|"},
                          {"a,b\nb,NA", "csv", "", "a-b|b-NA|"},
                          {"a,b\nc,d", "", "no", "a-b|c-d|"},
                          {"Room,Room\na,b", "", "yes", "a-b|"},
                          {"node1,node2\nnode3,node4", "", "no", "node1-node2|node3-node4|"},
                          {"Emma\nAl Bo", "", "no", "Al-Bo|Emma|"},
                          {"Plan\nhall,attic\nattic,pantry", "", "yes", "hall-attic|attic-pantry|"},
                          {"Plan,\nhall,attic\nattic,pantry", "", "yes", "hall-attic|attic-pantry|"},
                          {"Ground floor\nhall,attic\nattic,pantry", "", "yes", "hall-attic|attic-pantry|"},
                          {"Ground floor\nhall attic", "", "yes", "hall-attic|"},
                          {"The ground floor\nhall attic\nattic pantry", "", "yes", "hall-attic|attic-pantry|"},
                          {"Plan\nVon;Nach\nhall;attic", "", "yes", "hall-attic|"},
                          {"u,v,weight\nhall,attic,2", "", "yes", "hall-attic|"},
                          {"1 2,3 4", "csv", "", "1 2-3 4|"},
                          {"from_id,to_id\na,b", "", "yes", "a-b|"},
                          {"Person 1,Person 2\nAnn,Bob", "", "yes", "Ann-Bob|"},
                          {"u,v\n1,2", "", "yes", "1-2|"},
                          {"node1,node2\nnode2,node3", "", "no", "node1-node2|node2-node3|"},
                          {"House plan\nsource target", "", "no", "House-plan|source-target|"},
                          {"3 2\n1 2\n1 3", "", "no", "1-2|1-3|2-3|"}}) {
    EXPECT_TRUE(mentions(refusal([&] { edges_in(doubt.text); }),
                         {"line", *doubt.format != '\0' ? "--graph-format csv" : "--graph-header"}));
    EXPECT_EQ(edges_in(doubt.text, doubt.format, doubt.header), doubt.edges);
  }
  for (const char* text :
       {"House plan\na,b", "a,b\nLiving room", "a #b", "1.0,2.0\n2.0,NaN", "a: b, c", "```\na b\n```", "\"a,b"})
    EXPECT_TRUE(mentions(refusal([&] { edges_in(text); }), {"in, line"})) << text;
  EXPECT_EQ(edges_in("My title\nP,Q\n1,2", "", "yes"), "1-2|");
  EXPECT_EQ(edges_in("0,1\n1,2\n0,1", "", "yes"), "0-1|1-2|");
  EXPECT_EQ(edges_in("Bw", "edges"), "Bw|");
}

TEST(Graphs, WhatCouldBeAnotherGraphIsRefused) {
  for (const auto& [text, parts] :
       std::vector<BadInput>{{"a,b\nb,NA", {"line 2", "missing"}},
                             {"a,b\n\uFF42,a", {"line 2", "width"}},
                             {"1→2\n2→3", {"line 1", "no line has two", "--graph-format edges"}},
                             {"a,b;c\nc,d;a", {"commas", "semicolons"}},
                             {"a,b\nb,c\nc;d", {"line 3", "another separator"}},
                             {"source,target,weight\na,b, c,1", {"line 2", "4 fields"}},
                             {"source,target,weight\na,,1", {"line 2", "lacks a vertex"}},
                             {"a,b\nb,c\nfrom,to", {"line 3", "header"}}})
    EXPECT_TRUE(mentions(refusal([&] { edges_in(text); }), parts));
  EXPECT_EQ(edges_in("a,b\nb,\"NA\""), "a-b|b-NA|");
  EXPECT_EQ(refusal([] { edges_in("NA EU\nEU AS"); }).find("csv"), std::string::npos);
  EXPECT_TRUE(mentions(refusal([] { edges_in("a b\nb c", "csv"); }), {"no line has two"}));
  EXPECT_EQ(edges_in("3 2\n1 2\n2 3", "", "yes"), "1-2|2-3|");
  for (const auto& [text, parts] :
       std::vector<BadInput>{{"# from,to\na,b\nb,c", {"line 2", "comment"}},
                             {"5\n1 2\n2 3", {"p edge 5 2"}},
                             {"Nr;Von;Nach\n1;a;b", {"line 1", "source and target"}},
                             {"House plan\nRoom1 Room2\na b\nb c", {"line 2", "header too"}}})
    EXPECT_TRUE(mentions(refusal([&] { edges_in(text, "", "yes"); }), parts));
}

TEST(Graphs, LinesThatHaveComeTellAStreamFromAnEdgeList) {
  const Limits limits;
  for (const auto& [text, is_stream] :
       {std::pair("Bo\nCy\nBo Cy\n", false), {"graph6\nBw\nBo\n", true}, {"Bo\n", true}})
    EXPECT_EQ(GraphReader(memory_source(text), "in", {}, limits, true).is_stream(), is_stream) << text;
}

// The example of formats.txt.
TEST(Graphs, Sparse6) { EXPECT_EQ(edges_in(">>sparse6<<:Fa@x^"), "1-2|1-3|2-3|6-7|4|5|"); }

TEST(Graphs, AStreamGivesEachLineBeforeItAsksForMoreAndGoesOnPastABadOne) {
  const std::vector<std::string> lines = {">>graph6<<Bw\n", "B\n", ":An\n"};
  std::size_t given = 0;
  const Limits limits;
  GraphReader reader(
      [&](char* buffer, std::size_t room) { return given < lines.size() ? lines[given++].copy(buffer, room) : 0; },
      "in", {}, limits, true);
  ASSERT_TRUE(reader.is_stream() && reader.next());
  EXPECT_EQ(std::tuple(reader.name(), reader.read().edges.size(), given), std::tuple("Bw", 3U, 1U));
  ASSERT_TRUE(reader.next());
  EXPECT_TRUE(mentions(refusal([&] { reader.read(); }), {"in, line 2"}));
  ASSERT_TRUE(reader.next());
  EXPECT_EQ(reader.read().edges.size(), 1U);
  EXPECT_FALSE(reader.next());
}

}  // namespace
}  // namespace minflip::detail
