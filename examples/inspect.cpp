// What the library makes of a drawing, a mesh, a table of points, an edge list or an image.
// Lengths are in mm.
// Needs: libassimp-dev libminizip-dev libpolyclipping-dev libpugixml-dev libstb-dev

#include <cctype>
#include <cstdio>
#include <filesystem>
#include <sstream>
#include <tropism/adapters/read_image.hpp>
#include <tropism/adapters/read_mesh.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/app.hpp>
#include <tropism/core/exact_sum.hpp>
#include <tropism/io/edge_list.hpp>
#include <tropism/io/read_csv.hpp>
#include <tropism/physics/network_layout.hpp>

namespace tp = tropism;

void describe(const tp::Region& region) {
  const tp::Vec2 size = region.bounds().high - region.bounds().low;
  std::printf("area: %.10g\nwidth: %.10g\nheight: %.10g\n", region.area(), size[0], size[1]);
  std::printf("pieces: %zu\nholes: %zu\n", region.pieces(), region.holes());
  std::printf("corner: %.10g %.10g\n", region.bounds().low[0], region.bounds().low[1]);
  if (!region.walls().empty()) std::printf("walls: %zu\n", region.walls().size());
}

void describe(const tp::Mesh& mesh) {
  const tp::Vec3 size = mesh.bounds().high - mesh.bounds().low;
  std::printf("area: %.10g\ntriangles: %zu\n", mesh.area(), mesh.triangles().size());
  std::printf("closed: %s\n", mesh.is_closed() ? "yes" : "no");
  if (mesh.is_closed()) std::printf("volume: %.10g\n", mesh.volume());
  std::printf("size: %.10g %.10g %.10g\n", size[0], size[1], size[2]);
}

template <int Dim>
void describe(const std::vector<tp::Vec<Dim>>& points) {
  std::printf("points: %zu\nmean:", points.size());
  for (int axis = 0; axis < Dim; ++axis) {
    tp::ExactSum sum;
    for (const tp::Vec<Dim>& point : points) sum += point[axis];
    std::printf(" %.10g", sum.value() / static_cast<double>(points.size()));
  }
  std::printf("\n");
}

void describe(const tp::Field<2>& image) {
  tp::ExactSum sum;
  for (const double level : image.values()) sum += level;
  std::printf("pixels: %d %d\nmean: %.10g\n", image.counts()[0], image.counts()[1],
              sum.value() / static_cast<double>(image.values().size()));
}

void describe(const tp::EdgeList& list) {
  std::printf("nodes: %zu\nlinks: %zu\n", list.node_count, list.links.size());
  std::printf("directed: %s\n", list.is_directed ? "yes" : "no");
}

void draw_network(const tp::EdgeList& list, tp::Drawing& picture) {
  const std::vector<tp::Vec2> places = tp::lay_out(list);
  for (const tp::EdgeList::Entry& link : list.links)
    picture.draw(tp::Segment<2>{places[link.from], places[link.to]}, tp::Colour::hex(0x3e8e9e));
  for (const tp::Vec2& place : places) picture.draw(place, {tp::Colour::hex(0x1f2933), 3});
}

std::vector<std::string> between_commas(const std::string& text) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, ',');) parts.push_back(part);
  return parts;
}

/// `list` is such as ".svg .dxf".
bool has_extension(const std::string& path, const std::string& list) {
  std::string own = std::filesystem::path(path).extension().string();
  for (char& c : own) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return !own.empty() && (list + ' ').find(own + ' ') != std::string::npos;
}

using Contents = tp::TableContents;

Contents contents_of(const std::string& path, const tp::EdgeListSettings& settings) {
  const auto is = [&](const char* kinds) { return has_extension(path, kinds); };
  if (is(".edges .edge .edgelist .el .wel .ncol .links")) return Contents::links;
  return is(".csv .tsv .txt .tab .dat") ? tp::contents_of_table(path, settings) : Contents::other;
}

int main(int argc, char** argv) {
  std::string path = tp::sample_file("panel.dxf");
  tp::DrawingSettings drawing;
  std::string separator, decimal_mark, columns;
  bool has_header = false;

  tp::StillApp app("inspect", "What the library makes of a file, in mm. With --out, it draws it.");
  app.refuse("--hash");
  app.input("FILE", path,
            "A drawing (.svg .dxf), mesh, table (.csv .tsv .txt), edge list or image");
  app.drawing_options(drawing);
  app.option("--separator", separator, "Between a table's cells");
  app.option("--decimal-mark", decimal_mark, "In a table's numbers");
  app.option("--columns", columns, "A table's headings, such as x,y or source,target,weight");
  app.flag("--header", has_header, "An edge list's first row is a header, whatever its words");

  return app.guard(argc, argv, [&] {
    const auto is = [&](const char* kinds) { return has_extension(path, kinds); };
    const bool is_drawing = is(".svg .svgz .dxf .dwg .ai .pdf"), is_image = is(".png .jpg .jpeg");
    if (separator.size() > 1 || decimal_mark.size() > 1)
      throw tp::Error("--separator and --decimal-mark each need one character");
    tp::EdgeListSettings edges{.separator = separator[0],
                               .decimal_mark = decimal_mark[0],
                               .columns = between_commas(columns),
                               .note = app.notes()};
    if (has_header) edges.has_header = true;
    const Contents contents = contents_of(path, edges);
    const bool is_table = contents != Contents::links && is(".csv .tsv .txt .xyz .xls .xlsx");
    const bool is_network = contents != Contents::other,
               has_lengths = !is_image && (is_table || !is_network);
    const auto only_if = [&](bool applies, std::initializer_list<std::string> options) {
      for (const std::string& option : options)
        if (!applies && app.was_given(option))
          throw tp::Error((option + " has no meaning for ").append(path));
    };
    only_if(is_drawing, {"--layer", "--tolerance", "--walls"});
    only_if(is_table || is_network, {"--separator", "--decimal-mark", "--columns"});
    only_if(is_network, {"--header"});
    only_if(has_lengths, {"--unit"});
    only_if(has_lengths && !is_table, {"--join"});

    tp::Drawing picture;
    tp::Mesh mesh;
    const bool draws = app.was_given("--out");
    const auto show = [&](const auto& found) {
      describe(found);
      if (draws) picture.draw(found, tp::Colour::hex(0x3e8e9e));
    };
    const auto show_points = [&](const auto& points) {
      describe(points);
      if (draws)
        for (const auto& point : points) picture.draw(point);
    };
    if (is_image) {
      const tp::Field<2> image = tp::read_image(path, 1, {.note = app.notes()});
      describe(image);
      if (draws) app.write(image);
      return;
    }
    if (is_drawing) {
      show(tp::read_region(path, drawing));
    } else if (is_table) {
      const tp::CsvSettings table{.separator = separator[0],
                                  .decimal_mark = decimal_mark[0],
                                  .columns = edges.columns,
                                  .unit = drawing.unit,
                                  .note = app.notes()};
      tp::dimension_of_points(path, table) == 3 ? show_points(tp::read_points<3>(path, table))
                                                : show_points(tp::read_points<2>(path, table));
      if (is_network && !app.was_given("--unit")) {
        edges.note(path +
                   ": it could hold points or links; say which with --columns x,y or --columns "
                   "source,target");
        describe(tp::read_edge_list(path, edges));
      }
    } else if (is_network) {
      const tp::EdgeList list = tp::read_edge_list(path, edges);
      describe(list);
      if (draws) draw_network(list, picture);
    } else {
      mesh = tp::read_mesh(path, {.unit = drawing.unit, .gap = drawing.gap, .note = drawing.note});
      app.product.solid = &mesh;
      show(mesh);
    }
    if (draws) app.write(picture);
  });
}
