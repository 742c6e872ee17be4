#if defined(HAS_DRAWINGS)
#include "reading.hpp"

namespace svg_test {
using namespace reading;
using tp::pi;

std::string path(const std::string& data) { return svg("<path d='" + data + "'/>"); }
const std::string ten = "<rect width='10' height='10'/>";

TEST_CASE("SVG: each path command encloses its closed form's area") {
  const std::pair<const char*, double> cases[] = {
      {"M10 10 30 10 30 20z", 100},
      {"m10,10 20,0 0,10", 100},
      {"M0 0H10V10h-10v-5Z l-10 0 0-10z", 150},
      {"M0 0l1e1.0.0+1E+1-10-.0z", 100},
      {"M0 0Q15 30 30 0", 300},  // two thirds of the controls' triangle
      {"M0 0q15 30 30 0t30 0T90 0", 900},
      {"M0 0C0 10 10 10 10 0", 60},
      {"M0 0c0 10 10 10 10 0s10-10 10 0S30 10 30 0", 180},
      {"M0 0h10T10 10S0 10 0 10", 100},  // no control to mirror
      {"M0 0A1 1 0 0 0 20 0", 50 * pi},  // radii too short
      {"M0 0h10a10 10 0 01-10 10z", 25 * pi},
      {"M0 0h10a10 10 0 10-10 10z", 75 * pi},
      {"M0 0h10A0 5 0 0 0 10 10A5 5 0 1 1 10 10H0", 100},
      {"M0 0A20 5 90 0 0 0 40", 50 * pi}};
  for (const auto& [data, area] : cases) {
    INFO(data);
    CHECK(has_area(path(data), area));
  }
  CHECK(spans(region_of(path("M40 50A10 10 0 0 1 60 50")), 40, 50, 60, 60));
}

TEST_CASE("SVG: basic shapes") {
  CHECK(
      has_area(svg("<rect width='50%' height='2cm' ry='5'/>"), 50 * 2 * 96 / 2.54 - 25 * (4 - pi)));
  CHECK(has_area(svg("<rect width='20' height='10' rx='99'/>"), 50 * pi));
  CHECK(has_area(svg("<ellipse rx='20' ry='5'/><circle r='0'/>"), 100 * pi));
  CHECK(has_area(svg("<circle r='2em' font-size='5'/>"), 100 * pi));
  CHECK(has_area(svg("<polyline points='0,0 10,0 10,10'/>"), 50));
  CHECK(has_area(
      svg("<g stroke='red'><line x2='10'/><path d='M10 10V0'/><line x1='10' y1='10'/></g>"), 50));
}

TEST_CASE("SVG: transforms, viewports and units") {
  const auto moved = [](const std::string& how) {
    return region_of(svg("<g " + how + ">" + ten + "</g>"));
  };
  CHECK(spans(moved("transform='translate(20) , scale(2 3)'"), 20, 70, 40, 100));
  CHECK(spans(moved("transform='rotate(90 50 50)'"), 90, 90, 100, 100));
  CHECK(spans(moved("transform='skewX(45)'"), 0, 90, 20, 100));
  CHECK(spans(moved("transform='skewY(45)'"), 0, 80, 10, 100));
  CHECK(spans(moved("transform='matrix(0 1 -1 0 30 5)'"), 20, 85, 30, 95));
  CHECK(spans(moved("style='transform:rotate(.5turn);transform-origin:center'"), 90, 0, 100, 10));

  const auto page = [](const std::string& size) { return "<svg " + size + ">" + ten + "</svg>"; };
  CHECK(spans(region_of(page("width='2in' viewBox='0 0 20 10'")), 0, 0, 25.4, 25.4));
  CHECK(spans(region_of(page("width='72pt' height='6pc' viewBox='-10 0 20 10'")), 12.7, 6.35, 25.4,
              19.05));
  CHECK(has_area(page("width='100%' viewBox='0 0 96 96'"), 100 * 25.4 * 25.4 / 96 / 96));
  CHECK(has_area(page("viewBox='0 0 96 96'"), 400, {.unit = 2}));
  CHECK(has_area("<s:svg><s:rect width='96' height='96'/><x:rect/></s:svg>", 25.4 * 25.4));

  const auto inner = [](const std::string& rule) {
    return region_of(
        svg("<svg x='50' width='40' height='20' viewBox='0 0 10 10' preserveAspectRatio='" + rule +
            "'>" + ten + "</svg>"));
  };
  CHECK(spans(inner(""), 60, 80, 80, 100));
  CHECK(spans(inner("xMaxYMin"), 70, 80, 90, 100));
  CHECK(spans(inner("none"), 50, 80, 90, 100));
  CHECK(spans(inner("xMidYMid slice"), 50, 80, 90, 100));
  CHECK(spans(
      region_of(svg("<use href='#s' x='10' y='20' width='30' height='30' transform='scale(2)'/>"
                    "<symbol id='s' viewBox='0 0 10 10'>" +
                    ten + "</symbol>")),
      20, 0, 80, 60));
}

TEST_CASE("SVG: a clip moves with its `use`, and a symbol clips unless it overflows") {
  CHECK(spans(
      region_of(svg("<clipPath id='c'><rect width='5' height='4'/></clipPath><defs><g id='t'>" +
                    ten + "</g></defs><use href='#t' x='20' clip-path='url(#c)'/>")),
      20, 96, 25, 100));
  const auto symbol = [](const std::string& more) {
    return svg("<symbol id='s' " + more + ">" + ten +
               "</symbol><use href='#s' width='5' height='4'/>");
  };
  CHECK(has_area(symbol(""), 20));
  CHECK(has_area(symbol("overflow='visible'"), 100));
}

TEST_CASE("SVG: the cascade decides what is shown") {
  const auto is_shown = [](const std::string& sheet, const std::string& own,
                           const std::string& group = "") {
    return region_of(svg("<style>" + sheet +
                         "</style><rect x='50' width='1' height='1'/><g id='g' " + group +
                         "><a><polygon id='p' class='a b' points='0 0 9 0 9 9' " + own +
                         "/></a></g>"))
               .pieces() == 2;
  };
  for (const char* hiding :
       {"display:none", "visibility: hidden", "opacity:0", "fill-opacity:0%", "fill:NONE",
        "fill:transparent", "fill:#1230", "fill:rgba(1, 2, 3, 0)"}) {
    CHECK(!is_shown("", join({"style='", hiding, "'"})));
    CHECK(!is_shown("", "", join({"style='", hiding, "'"})));
  }
  for (const char* selector :
       {".b", "#p", "polygon", "x, polygon.a.b", "#g .a", "g>a > *", "[id=\"p\"]"})
    CHECK(!is_shown(join({"<![CDATA[/* } */@font-face{a:b}", selector, "{fill:none}]]>"}),
                    "fill='red'"));
  for (const char* selector : {".c", ".a.c", "g > .a", ".a polygon", "[id=q]"})
    CHECK(is_shown(join({selector, "{fill:none}"}), ""));
  CHECK(is_shown("#p{fill:red}.a{fill:none}", ""));
  CHECK(is_shown(".b{fill:none}.a{fill:red}", ""));
  CHECK(is_shown("#p{fill:none}", "style='fill:red'"));
  CHECK(!is_shown(".a{fill:none !important}", "style='fill:red'"));
  CHECK(is_shown("", "visibility='visible'", "visibility='hidden'"));
  CHECK(!is_shown("", "display='inline'", "display='none'"));
  CHECK(!is_shown("", "fill='inherit'", "fill='none'"));
}

TEST_CASE("SVG: fills agree with winding numbers counted one by one") {
  std::mt19937 random(1);
  for (int round = 0; round < 24; ++round) {
    // Coarse corners touch and overlap along edges. Small loops lie within large ones.
    struct Shape {
      std::vector<std::vector<tp::Vec2>> loops;
      bool is_even_odd;
    } shapes[3];
    std::string paths[3];
    for (int i = 0; i < 3; ++i) {
      shapes[i] = {{}, random() % 2 == 0};
      for (const unsigned step : {20U, 20U, 4U, 1U}) {
        const tp::Vec2 corner(step == 20 ? 0 : random() % 80, step == 20 ? 0 : random() % 80);
        auto& loop = shapes[i].loops.emplace_back();
        for (int k = 0; k < 4; ++k) {
          for (const int axis : {0, 1})
            (axis == 0 ? loop.emplace_back() : loop.back())[axis] =
                corner[axis] + static_cast<double>(random() % 6 * step);
          paths[i] += join({k == 0 ? "M" : "L", loop.back()[0], " ", 100 - loop.back()[1]});
        }
      }
      paths[i] = join({"<path ", i == 2 ? "clip" : "fill", "-rule='",
                       shapes[i].is_even_odd ? "evenodd" : "nonzero", "' d='", paths[i], "'/>"});
    }
    const std::string text = svg(paths[0] + "<g clip-path='url(#c)'>" + paths[1] +
                                 "</g><clipPath id='c'>" + paths[2] + "</clipPath>");
    const tp::Region region = region_of(text);
    int wrong = 0;
    for (int sample = 0; sample < 200; ++sample) {
      tp::Vec2 p;
      for (const int axis : {0, 1}) p[axis] = static_cast<double>(random()) * 0x1p-32 * 100;
      const auto paints = [&](const Shape& shape) {
        double turn = 0;
        for (const auto& loop : shape.loops) {
          for (std::size_t k = 0; k < 4; ++k) {
            const tp::Vec2 a = loop[k] - p, b = loop[(k + 1) % 4] - p;
            turn += std::atan2(tp::cross(a, b), tp::dot(a, b));
          }
        }
        const long winding = std::lround(turn / (2 * pi));
        return shape.is_even_odd ? winding % 2 != 0 : winding != 0;
      };
      wrong +=
          region.contains(p) != (paints(shapes[0]) || (paints(shapes[1]) && paints(shapes[2])));
    }
    INFO(text);
    CHECK(wrong == 0);
  }
}

TEST_CASE("SVG: fills that abut, give or take rounding, are one piece") {
  CHECK(region_of(svg("<rect x='.1' width='.2' height='1'/><rect x='.3' width='1' height='1'/>"
                      "<rect x='-.7' width='.8' height='1'/>"))
            .pieces() == 1);
}

TEST_CASE("SVG: what editors add does not spoil the region") {
  Reader reader;
  CHECK(
      reader
          .region(svg(
              "<rect width='100' height='100' fill='#F5F5F5'/><path fill='none' d='M0 0h99v99z'/>" +
              ten))
          .area() == 100);
  CHECK(says(reader.notes, "backgrounds and unpainted shapes (2)"));
  CHECK(has_area(svg("<rect width='100' height='100' fill='white'/>"), 10'000));
  CHECK(has_area(svg("<rect width='100' height='100'/>" + ten), 10'000));
  CHECK(has_area(
      svg("<g fill='none'><rect width='20' height='20'/><circle cx='9' cy='9' r='5'/></g>"),
      400 - 25 * pi));
  CHECK(
      reader
          .region(svg(ten + "<circle cx='5' cy='5' r='2' fill='#fff'/><text>a</text><text/><image/>"
                            "<line x2='50' y2='50' stroke='red'/>"))
          .area() == 100);
  for (const char* words : {"white fills", "<text> elements (2)", "<image>", "unfilled lines"})
    CHECK(says(reader.notes, words));
  CHECK(has_area(
      "<?xml version='1.0'?><!DOCTYPE svg PUBLIC 'a' 'b' [<!ENTITY ns 'http://ns.adobe.com/'>"
      "<!ENTITY no \"none\"><!ENTITY st0 'fill:&no;;stroke:#000'>]>" +
          svg("<switch><foreignObject requiredExtensions='&ns;'/><g style='&st0;'>" + ten +
              "<rect x='1' y='1' width='2' height='2'/></g><circle r='50'/></switch>"),
      96));
  std::string wide = "\xff\xfe";
  for (const char c : svg(ten)) wide += {c, '\0'};
  CHECK(has_area(wide, 100));
}

TEST_CASE("SVG: sizes in CSS, languages and empty viewports") {
  Reader reader;
  for (const char* body : {"<rect style='width:10px;height:10px'/>", "<circle style='r:5px'/>",
                           "<style>#a {width:10px;height:10px}</style><rect id='a'/>"}) {
    reader.region(svg(ten + body));
    CHECK(says(reader.notes, "passed over sizes and shapes given in CSS (1)"));
  }
  reader.region(svg("<style>* {width:auto}</style><circle cx='9' cy='9' r='5'/>"));
  CHECK(reader.notes.empty());

  const std::string foreign = "<rect systemLanguage='xx' width='50' height='50'/>";
  CHECK(has_area(svg("<switch>" + foreign + ten + "</switch>"), 100));
  reader.region(svg("<switch>" + foreign + "</switch>" + ten));
  CHECK(says(reader.notes, "particular languages (1)"));

  CHECK(has_area(svg("<svg width='0'><circle r='50'/></svg>" + ten), 100));
  CHECK(has_area("<svg><svg width='100%'>" + ten + "</svg></svg>", 100, {.unit = 1}));
}

TEST_CASE("SVG: a layer is chosen by any of its names, even if it is hidden") {
  const std::string text =
      svg("<g id='layer1' inkscape:label='Cut' transform='scale(2)'>" + ten +
          "</g><g id='Score_1' data-name='Score 1' display='none'>"
          "<rect x='50' width='5' height='5'/><circle r='9' display='none'/></g>");
  CHECK(has_area(text, 400));
  CHECK(has_area(text, 400, {.layer = "layer1"}));
  CHECK(has_area(text, 25, {.layer = "Score 1"}));
  CHECK(has_area(text, 425, {.layer = "cut, Score 1"}));
  CHECK(says(error_of(text, {.layer = "cut,etch"}), "no layer 'etch'; it has 'Cut' and 'Score 1'"));
}

TEST_CASE("SVG: bad files name the line and the cause") {
  const std::pair<const char*, const char*> cases[] = {
      {"<path d='M0 0L5'/>", "`d` needs a number at its end"},
      {"<path d='L1 1'/>", "needs M"},
      {"<path d='M0 0X1 1'/>", "needs a command at 'X1 1'"},
      {"<path d='M0 0A1 1 0 2 0 1 1'/>", "needs 0 or 1"},
      {"<rect width='1,5' height='2'/>", "`width` needs one length"},
      {"<circle r='-1'/>", "must not be negative"},
      {"<circle r='1yd'/>", "a unit of length"},
      {"<circle r='1e200'/>", "within 1e15"},
      {"<g transform='spin(1)'/>", "known function"},
      {"<g id='a'><use href='#a'/></g>", "inside it"},
      {"<g></a>", "well-formed"}};
  for (const auto& [body, words] : cases) {
    const std::string error = error_of(svg(join({"\n\r\n", body})));
    CHECK(says(error, "drawing, line 3: "));
    CHECK(says(error, words));
  }
  CHECK(says(error_of(svg("<text>a</text>")), "no lines or shapes; passed over <text>"));
  CHECK(says(error_of("<html/>"), "not <svg>"));
}

TEST_CASE("SVG: bombs are refused") {
  std::string uses = "<defs><g id='0'>" + ten + "</g>";
  std::string entities = "<!DOCTYPE svg [<!ENTITY e0 'ha'>";
  std::string deep;
  for (int i = 1; i < 40; ++i) {
    uses += join({"<g id='", i, "'><use href='#", i - 1, "'/><use href='#", i - 1, "'/></g>"});
    entities += join({"<!ENTITY e", i, " '&e", i - 1, ";&e", i - 1, ";'>"});
  }
  for (int i = 0; i < 2000; ++i) deep += i < 1000 ? "<g>" : "</g>";
  CHECK(says(error_of(svg(uses + "</defs><use href='#39'/>")), "expands to over"));
  CHECK(says(error_of(entities + "]>" + svg("&e39;")), "entities expand"));
  CHECK(says(error_of("<!DOCTYPE svg [<!ENTITY e SYSTEM 'more.xml'>]>" + svg("&e;")), "not read"));
  CHECK(says(error_of(svg(deep)), "nest over 200"));
  CHECK(says(error_of(svg("<clipPath id='c' clip-path='url(#c)'/><g clip-path='url(#c)'/>")),
             "nest"));
  CHECK(says(error_of(svg("<circle r='9'/>"), {.tolerance = 1e-20}), "max_points"));
  CHECK(says(error_of(svg(ten), {.max_bytes = 20}), "limit on size"));
}

}  // namespace svg_test
#endif
