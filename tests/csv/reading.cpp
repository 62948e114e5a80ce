// How the tool finds the table in a file, and what it refuses.

#include <streambuf>
#include <utility>

#include "csv/run.hpp"
#include "input/records.hpp"

using test::refusal;
using test::result;

TEST_CASE("a file as people save it gives the result of a clean one") {
  for (const char* table : {
           "name,x,y\na,0.5,1\nb,3.5,5\n",
           "\xef\xbb\xbfname,x,y\r\na,0.5,1\r\nb,3.5,5",
           "name,x,y\ra,0.5,1\rb,3.5,5\r",
           "name\tx\ty\na\t0.5\t1\nb\t3.5\t5\n",
           "name|x|y\na|0.5|1\nb|3.5|5\n",
           "sep=;\nname;x;y\na;0,5;1\nb;3,5;5\n",
           "name;x;y\na;1.000,5;1\nb;1.003,5;5\n",
           "name,x,y\na,\"1,25,000.5\",1\nb,\"125,003.5\",5\n",
           "\"name\",\"x\",\"y\"\n\"a\",\"0,5\",\"1\"\n\"b\",\"3,5\",\"5\"\n",
           "\nname,x,y\n,,\na,0.5,1\n\nb,3.5,5\n,,\n",
           "Sales, by shop\nMade in 2024,,\n\nname,x,y\na,0.5,1\nb,3.5,5\n",
           "name , X , Y,\n a , \u22121.5 , 1e0,\n b , +1.5 , 5,\n",
           "id,name,x,y,class\n7,a,0.5,1,1\n90,b,3.5,5,2\n",
           ",name,x,y,userid,Order Number\n0,a,0.5,1,17,4\n1,b,3.5,5,40,9\n",
           "name,Order Date,sales to date,y\na,45306,0.5,1\nb,45325,3.5,5\n",
           "name,acid,\na,0.5,1\nb,3.5,5\n",
       }) {
    CHECK(result("matrix", table) == "name,a,b\na,0,5\nb,5,0\n");
  }
  CHECK(result("matrix", "a,0.5,1\nb,3.5,5\n") == "label,a,b\na,0,5\nb,5,0\n");
  CHECK(result("matrix", "Title\n0.5,1\n3.5,5\n") == "label,1,2\n1,0,5\n2,5,0\n");
}

TEST_CASE("latitude and longitude are found by name, in either order") {
  // A quarter of the way round the 60th parallel: 6371 × arccos(3/4).
  for (const char* table :
       {"lat,lon\n60,0\n60,90\n", "LONGITUDE,Latitude\n0,60\n90,60\n",
        "pickup_long,fare,pickupLat\n0,5,60\n90,7,60\n", "hair long,lng,lat\n1,0,60\n0,90,60\n"}) {
    CHECK(result("matrix --digits 6", table) == "label,1,2\n1,0,4604.54\n2,4604.54,0\n");
  }
  CHECK_MENTIONS(refusal("matrix -m haversine", "x,y\n60,0\n60,90\n"), "--columns LAT,LON");
  CHECK_MENTIONS(refusal("matrix -m haversine", "5,10\n120,60\n"),
                 "line 2, column 1: the latitude");
}

TEST_CASE("columns are chosen by name, number or range, and reported") {
  const std::string table = "id,Top Speed,mass,age\n1,0,0,0\n2,3,4,12\n";
  CHECK(result("matrix", table) == "id,1,2\n1,0,13\n2,13,0\n");
  for (const char* choice : {"-c top_speed,MASS", "-c 2-3", "-c 3,2", "--ignore age"}) {
    CHECK(result(std::string("matrix ") + choice, table) == "id,1,2\n1,0,5\n2,5,0\n");
  }
  CHECK(result("matrix -l age", table) == "age,0,12\n0,0,5\n12,5,0\n");
  CHECK_MENTIONS(test::run("matrix --ignore age", table).err,
                 "measured: Top Speed, mass\n  label:    id\n  left out: age\n");
  CHECK_MENTIONS(test::run("matrix -c 1-3,5", "5,1,7,2,8\n3,3,1,0,2\n").err,
                 "measured: columns 1-3, column 5\n");
  CHECK_MENTIONS(refusal("matrix -c height", table), "no column \"height\"; it has id, Top Speed");
}

TEST_CASE("what is wrong or ambiguous is refused, with its place and cause") {
  for (const auto& [table, message] : std::vector<std::pair<std::string, std::string>>{
           {"", "it is empty"},
           {"name,x\n", "no rows under the header"},
           {"x,y\n1,2\n\n3,oops\n5,6\n", "line 4, column 2 (y): \"oops\" is not a plain number"},
           {"name,x\r\n\"a\r\nb\",1\r\nc,\r\n", "line 4, column 2 (x): the value is missing"},
           {"x,y\n1,2\n3,1e999\n", "line 3, column 2 (y): \"1e999\" is beyond"},
           {"x,y\n1,$2\n3,$4\n", "line 2, column 2 (y): \"$2\""},
           {"x,y\n1,2 mm\n3,4 mm\n", "line 2, column 2 (y): \"2 mm\""},
           {"n,x,y\ncount,mm,g\n1,2,3\n4,5,6\n",
            "line 2, column 1: the header may be this line or line 1"},
           {"a,1\nb,1,2,3,4\nc,1,2,3,5\n", "line 1, column 1: this may be a title, or a row"},
           {"100 200\n300 400\n", "line 2, column 1: spaces may separate"},
           {"name,lat,lon\na,12°58′N,77°35′E\n", "line 2, column 2 (lat): \"12°58′N\""},
           {"x,y\n1,2\n3,4,5\n6,7\n", "line 3, column 3: the row has 3 fields"},
           {"milk,tea\nrice\nsoap,salt\njam,oil,figs\n", "line 2, column 2 (tea): the row has 1"},
           {"x,y\nr1,1,2\nr2,3,4\n", "line 1, column 3: the header names 2 of the 3"},
           {"x;y\n1.234;2\n3;4\n", "line 2, column 1 (x): \"1.234\" could be a fraction"},
           {"x;y\n1.5;2\n3,5;4\n", "line 3, column 1 (x): \"3,5\" is not a number where"},
           {"mass\n1,5\n2,25\n", "line 2, column 1: the comma may be a decimal mark"},
           {"land,2020,2021\na,5,1\nb,2,7\n", "line 1, column 2: these numbers count up"},
           {"x,7\n1,2\n3,4\n", "line 1, column 1: \"x\" is not a number"},
           {"name,x\na,1\nb,2\nTotal,3\n",
            "line 4, column 1 (name): this looks like a row of totals"},
           {"name,x\na,1\n\"b,2\n", "line 3, column 1: a quote is opened"},
           {"name,x\na,1\nZo\xeb,2\n", "line 3, column 1: this is not UTF-8"},
       }) {
    CHECK_MENTIONS(refusal("matrix", table), message);
  }
  CHECK_MENTIONS(refusal("matrix -m jaccard", "x,y\n1,0\n2,1\n"), "\"2\" is not a flag");
  CHECK_MENTIONS(refusal("matrix -m hellinger", "x,y\n1,0\n-2,1\n"), "\"-2\" is negative");
}

TEST_CASE("an option settles each doubt") {
  CHECK(result("matrix --decimal ,", "x;y\n1.234;2\n1.231;6\n") == "label,1,2\n1,0,5\n2,5,0\n");
  CHECK(result("matrix --separator ;", "mass\n1,5\n2,25\n") == "label,1,2\n1,0,0.75\n2,0.75,0\n");
  CHECK(result("matrix --first-line 2", "Report,2024\nx,y\n1,2\n4,6\n") ==
        "label,1,2\n1,0,5\n2,5,0\n");
  CHECK(result("matrix --separator", "100 200\n103 204\n", " ") == "label,1,2\n1,0,5\n2,5,0\n");
  CHECK(result("matrix --header", "2020,2021\n5,1\n2,5\n") == "label,1,2\n1,0,5\n2,5,0\n");
  CHECK(result("matrix --no-header", "2020,2021\n2023,2025\n") == "label,1,2\n1,0,5\n2,5,0\n");
}

TEST_CASE("a first row of gaps is dropped on request, and not taken for the header") {
  CHECK(result("nearest --drop-incomplete", "name,x,id\na,NA,NA\nb,1,70\nc,3,20\n") ==
        "row,label,rank,neighbour_row,neighbour,distance\n2,b,1,3,c,2\n3,c,1,2,b,2\n");
}

TEST_CASE("a field or a row past its limit is refused without reading on") {
  // It does end, so that a fault fails the test and does not hang it.
  struct flood : std::streambuf {
    std::string block;
    std::size_t served = 0;

    int_type underflow() override {
      if (served > 4 * csv::longest_row) return traits_type::eof();
      served += block.size();
      setg(block.data(), block.data(), block.data() + block.size());
      return block[0];
    }
  };
  for (const auto& [last, message] : {std::pair{'x', "field is over the limit of 65536"},
                                      {',', "row is over the limit of 4194304"}}) {
    flood source;
    source.block = std::string(4095, 'x') + last;
    std::istream in(&source);
    CHECK_MENTIONS(test::run("matrix", in).err, message);
    CHECK(source.served < csv::longest_row + 2 * csv::longest_field);
  }
}

TEST_CASE("queries are matched to the table's columns") {
  const test::folder files;
  const std::string table = "name,x,y\na,0,0\nb,6,4\n";
  const auto against = [&](const std::string& queries) { return files.write("q.csv", queries); };
  CHECK(result("matrix -q", table, against("Y;extra;Name;X\n4;9;q;3\n")) == "name,a,b\nq,5,3\n");
  CHECK(result("matrix -q", table, against("3,4\n")) == "name,a,b\n1,5,3\n");
  CHECK_MENTIONS(refusal("matrix -q", table, against("x,z\n3,4\n")), "no column \"y\"");
  CHECK(result("matrix -m haversine --digits 6 -q", "60,0\n", against("lon,lat\n90,60\n")) ==
        "label,1\n1,4604.54\n");
}
