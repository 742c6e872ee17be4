// A perforated panel, whose holes are larger where an image is lighter.
// Needs: libpolyclipping-dev libpugixml-dev libstb-dev

#include <tropism/adapters/cutting.hpp>
#include <tropism/adapters/read_image.hpp>
#include <tropism/adapters/read_region.hpp>
#include <tropism/app.hpp>
#include <tropism/behaviors/filling/pack.hpp>

namespace tp = tropism;

int main(int argc, char** argv) {
  std::string site_file, image_file;
  tp::DrawingSettings reading;
  int count = 3500;
  double radius = 0, smallest = 0.2, gap = 0, margin = 0;
  bool invert = false;

  tp::StillApp app("panel", "A perforated panel, whose holes are larger where an image is lighter.",
                   {.is_random = true, .is_flat = true});
  app.input("--site", site_file, "The panel's outline, as SVG or DXF");
  app.drawing_options(reading);
  app.input("--image", image_file, "A PNG or JPEG, which is scaled to cover the panel");
  app.flag("--invert", invert, "Make the holes larger where it is darker");
  app.option("--count", count, "Roughly how many holes", {.bytes = 300, .most = 1e7});
  app.option("--radius", radius, "Of the largest hole, in the site's mm, in place of --count");
  app.option("--smallest", smallest, "The smallest hole's radius, over the largest's");
  app.option("--gap", gap, "The least between holes, in mm; 0 suits it to them");
  app.option("--margin", margin, "The least between a hole and an edge; 0 suits it to them");
  app.product.extension = ".dxf";

  return app.run(argc, argv, [&](tp::Drawing& drawing) {
    tp::require_at_least("count", count, 1);
    tp::require_between("smallest", smallest, 0.001, 1);
    if (app.was_given("--radius")) tp::require_positive("radius", radius);
    if (radius != 0 && app.was_given("--count"))
      throw tp::Error("give --count or --radius, not both");

    const tp::Region site =
        tp::read_region(site_file.empty() ? tp::sample_file("panel.dxf") : site_file, reading);
    const tp::Field<2> tone =
        tp::read_image(image_file.empty() ? tp::sample_file("tone.png") : image_file, site.bounds(),
                       {.fit = tp::ImageSettings::Fit::cover, .note = app.notes()});
    const auto size = [&](const tp::Vec2& p) {
      return smallest + (1 - smallest) * (invert ? 1 - tone(p) : tone(p));
    };

    tp::require_non_negative("gap", gap);
    gap = std::max(gap, app.strut());  // the webs are its struts
    tp::Random random = app.random();
    constexpr double usual_gap = 0.4;                            // over the largest radius
    for (int round = radius == 0 ? 4 : 0; round > 0; --round) {  // the margin follows the radius
      double crowding = 0;  // holes for each unit of area, were the largest radius 1
      for (int i = 0; i < 1000; ++i) {
        const tp::Vec2 point = random.point_in(site);
        const double reach = size(point) + (gap != 0 && radius != 0 ? gap / radius : usual_gap) / 2;
        if (i < 100 || !site.nearest(point, margin != 0 ? margin : 1.5 * radius))
          crowding += 0.75 / (tp::pi * reach * reach) / 1000;
      }
      radius = std::sqrt(site.area() * crowding / count);
    }
    const auto holes = tp::pack_circles(site, random,
                                        {.radius = [&](auto p) { return radius * size(p); },
                                         .gap = gap != 0 ? gap : usual_gap * radius,
                                         .margin = margin != 0 ? margin : 1.5 * radius});

    if (holes.empty())
      throw tp::Error("no hole fits: lower --radius or --margin, or raise --count");
    drawing.draw(site, tp::Colour::hex(0x1d2b3a));
    double open = 0;
    for (const tp::Sphere<2>& hole : holes) {
      drawing.layer("Holes").draw(hole, tp::Colour::hex(0xffd9a0));
      open += tp::pi * hole.radius * hole.radius;
    }
    app.product.strut = gap != 0 ? gap : usual_gap * radius;
    app.product.outline = [=](double) {
      tp::Drawing cuts;
      for (const tp::Sphere<2>& hole : holes) cuts.draw(hole);
      return tp::subtract(site, tp::thicken(cuts, {.width = radius * smallest}));
    };
    std::printf("holes: %zu\nopen share: %.3f\n", holes.size(), open / site.area());
  });
}
