// Labels, plots and the progress bar.

#include "csv/run.hpp"
#include "output/fields.hpp"
#include "output/progress.hpp"

TEST_CASE("a label stays text in a spreadsheet") {
  for (const char* const label :
       {"=1+1", "@A1", "-x", "007", "1/2", "1e5", "123456789012", "SEPT2", "TRUE"}) {
    CHECK(csv::label_field(label, false) == '\'' + std::string(label));
    CHECK(csv::label_field(label, true) == label);
  }
  for (const char* const label : {"Hebbal", "42", "e5", "May", "Market 2", "Zoë"}) {
    CHECK(csv::label_field(label, false) == label);
  }
  CHECK(test::result("matrix", "name,x\n\"=a, \"\"b\"\"\",1\n") ==
        "name,\"'=a, \"\"b\"\"\"\n\"'=a, \"\"b\"\"\",0\n");
}

TEST_CASE("a label stays text in both plots") {
  const test::folder files;
  for (const char* command : {"matrix --plot", "dbscan --eps 1 --plot"}) {
    test::result(command, "name,x,y\n<b>R&D\x01</b>,0,0\nb,3,4\n", files.path("plot.svg"));
    CHECK_MENTIONS(files.read("plot.svg"), ">&#60;b&#62;R&#38;D &#60;/b&#62;</text>");
  }
}

TEST_CASE("a map has a legend, and no tick off the globe") {
  std::string table = "lat,lon\n-90,-179\n90,179\n0.1,0\n";
  for (int lon = -160; lon <= 160; lon += 40) table += "0," + std::to_string(lon) + '\n';
  const test::folder files;
  test::result("dbscan --eps 50 --min-samples 2 --plot", table, files.path("map.svg"));
  const std::string map = files.read("map.svg");
  for (const char* text : {">cluster 0 (2)<", ">noise (10)<", ">-150<", ">latitude<"}) {
    CHECK_MENTIONS(map, text);
  }
  CHECK_FALSE(test::mentions(map, ">-160<"));  // 200, once round the globe
  CHECK_FALSE(test::mentions(map, "\"end\">100<"));
}

TEST_CASE("a failure leaves no plot, and keeps an old one") {
  const test::folder files;
  const std::string bad = "x,y\n1,2\n3,\n";
  test::refusal("matrix --plot", bad, files.path("plot.svg"));
  CHECK(files.empty());
  test::refusal("matrix --plot", bad, files.write("plot.svg", "old"));
  CHECK(files.read("plot.svg") == "old");
  CHECK_MENTIONS(test::refusal("matrix --plot", "x\n1\n", files.path("no/plot.svg")), "plot.svg: ");
}

TEST_CASE("the progress bar waits for long work, and clears its line") {
  std::ostringstream terminal;
  csv::progress_bar(&terminal, false, std::chrono::hours(1)).show(0.5);
  CHECK(terminal.str().empty());
  csv::progress_bar(&terminal, false, {}).show(0.5);
  CHECK(terminal.str() == "\r[" + std::string(20, '#') + std::string(20, ' ') + "] 50%\r\033[K");
}
