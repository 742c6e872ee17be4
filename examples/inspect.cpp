// What the library makes of a drawing, a mesh, a table of points or an image. Lengths are in mm.
// Needs: libassimp-dev libminizip-dev libpolyclipping-dev libpugixml-dev libstb-dev

#include <cstdio>
#include <tropism/adapters/read_image.hpp>
#include <tropism/adapters/read_mesh.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/core/exact_sum.hpp>
#include <tropism/io/read_csv.hpp>

#include "support/sites.hpp"
#include "support/still.hpp"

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

int main(int argc, char** argv) {
  std::string path = SAMPLE_FOLDER "/panel.dxf";
  tp::DrawingSettings drawing;
  std::string separator, decimal_mark;

  Still example("inspect", "What the library makes of a file, in mm. With --out, it draws it.", {});
  example.refuse("--hash");
  example.input("FILE", path, "A drawing (.svg .dxf), mesh, table (.csv .tsv .txt) or image");
  add_drawing_options(example, drawing);
  example.option("--separator", separator, "Between a table's cells");
  example.option("--decimal-mark", decimal_mark, "In a table's numbers");

  return example.guard(argc, argv, [&] {
    const auto is = [&](const char* kinds) { return is_among(extension_of(path), kinds); };
    const bool is_drawing = is(".svg .svgz .dxf .dwg .ai .pdf"), is_image = is(".png .jpg .jpeg");
    const bool is_table = is(".csv .tsv .txt .xyz .xls .xlsx");
    const auto only_if = [&](bool applies, std::initializer_list<std::string> options) {
      for (const std::string& option : options)
        if (!applies && example.was_given(option))
          throw tp::Error((option + " has no meaning for ").append(path));
    };
    only_if(is_drawing, {"--layer", "--tolerance", "--walls"});
    only_if(is_table, {"--separator", "--decimal-mark"});
    only_if(!is_image, {"--unit"});
    only_if(!is_image && !is_table, {"--join"});
    if (separator.size() > 1 || decimal_mark.size() > 1)
      throw tp::Error("--separator and --decimal-mark each need one character");

    tp::Drawing picture;
    tp::Mesh mesh;
    const bool draws = example.was_given("--out");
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
      const tp::Field<2> image = tp::read_image(path, 1, {.note = example.notes()});
      describe(image);
      if (draws) example.write(image);
      return;
    }
    if (is_drawing) {
      show(tp::read_region(path, drawing));
    } else if (is_table) {
      const tp::CsvSettings table{.separator = separator[0],
                                  .decimal_mark = decimal_mark[0],
                                  .unit = drawing.unit,
                                  .note = example.notes()};
      tp::dimension_of_points(path, table) == 3 ? show_points(tp::read_points<3>(path, table))
                                                : show_points(tp::read_points<2>(path, table));
    } else {
      mesh = tp::read_mesh(path, {.unit = drawing.unit, .gap = drawing.gap, .note = drawing.note});
      example.product.solid = &mesh;
      show(mesh);
    }
    if (draws) example.write(picture);
  });
}
