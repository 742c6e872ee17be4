#pragma once
// PNG and PDF, which look like write_svg()'s picture. Link with tropism::cairo, or -lcairo.
// Needs: libcairo2-dev

#include <exception>
#include <tropism/adapters/detail/cairo_surface.hpp>
#include <tropism/io/detail/files/output_file.hpp>
#include <tropism/io/detail/pictures/painter.hpp>
#include <tropism/io/detail/pictures/painting_order.hpp>
#include <tropism/io/detail/pictures/survey.hpp>

namespace tropism {

namespace detail {

/// Takes Cairo's bytes to a file. An exception must not pass through C, so it waits here.
class CairoStream {
 public:
  explicit CairoStream(const FilePath& path) : file_(path) {}

  static cairo_status_t write(void* stream, const unsigned char* bytes, unsigned size) {
    auto& self = *static_cast<CairoStream*>(stream);
    try {
      if (!self.error_)
        self.file_.write(std::string_view(reinterpret_cast<const char*>(bytes), size));
    } catch (...) {
      self.error_ = std::current_exception();
    }
    return CAIRO_STATUS_SUCCESS;
  }

  void commit(cairo_status_t status) {
    if (error_) std::rethrow_exception(error_);
    check_cairo(status);
    file_.commit();
  }

 private:
  OutputFile file_;
  std::exception_ptr error_;
};

/// Whether it may reach the page. Cairo's coordinates wrap round, far beyond that.
inline bool is_in_sight(const Figure& figure, const Camera& camera) {
  Box3 box = empty_box();
  enclose(box, figure);
  const Spot centre = camera.project((box.low + box.high) / 2);
  const double reach = length(box.high - box.low) / 2 * camera.scale + 2 +
                       3 * camera.line_width * std::abs(static_cast<double>(figure.style.weight));
  return std::abs(centre.x - camera.width / 2) <= camera.width / 2 + reach &&
         std::abs(centre.y - camera.height / 2) <= camera.height / 2 + reach;
}

inline void paint_on(cairo_surface_t* target, const Scene& scene, const Camera& camera,
                     const PictureSettings& settings) {
  check_cairo(cairo_surface_status(target));
  const bool is_pdf = cairo_surface_get_type(target) == CAIRO_SURFACE_TYPE_PDF;
  CairoSurface surface(target, settings.background, is_pdf && camera.figure_count > 100'000);
  Painter painter(surface, camera, settings.background);
  painter.paint_space();
  in_painting_order({scene, settings.taper}, camera, [&](const Figure& figure) {
    if (settings.view.dimension() == 0 || is_in_sight(figure, camera)) painter.paint(figure);
  });
  surface.finish();
}

inline void save_png(const FilePath& path, cairo_surface_t* pixels) {
  CairoStream stream(path);
  stream.commit(cairo_surface_write_to_png_stream(pixels, CairoStream::write, &stream));
}

}  // namespace detail

inline void write_png(const FilePath& path, const Scene& scene,
                      const PictureSettings& settings = {}) {
  if (settings.width == 0 && settings.height == 0)
    require_between("the size of a PNG", settings.size, 16, 32767);
  const detail::Camera camera(scene, settings);
  require_between("the size of a PNG", std::fmax(camera.width, camera.height), 16, 32767);
  const detail::CairoOwner<cairo_surface_t> target(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(std::ceil(camera.width)),
                                 static_cast<int>(std::ceil(camera.height))));
  detail::paint_on(target.get(), scene, camera, settings);
  detail::save_png(path, target.get());
}

/// One page of vectors, with a point for each pixel unless it has a true scale. Cairo holds the
/// page in memory until its end.
inline void write_pdf(const FilePath& path, const Scene& scene,
                      const PictureSettings& settings = {}) {
  const detail::Camera camera(scene, settings);
  const double points =  // to a pixel
      settings.scale > 0 ? camera.page_at(settings.scale).x / camera.width * 72 / 25.4 : 1;
  detail::CairoStream stream(path);
  const detail::CairoOwner<cairo_surface_t> target(cairo_pdf_surface_create_for_stream(
      detail::CairoStream::write, &stream, camera.width * points, camera.height * points));
  cairo_surface_set_device_scale(target.get(), points, points);
  if (!settings.title.empty())
    cairo_pdf_surface_set_metadata(target.get(), CAIRO_PDF_METADATA_TITLE,
                                   detail::plain_name(settings.title, "", 4000).c_str());
  // Otherwise the time of writing would make equal runs give different files.
  cairo_pdf_surface_set_metadata(target.get(), CAIRO_PDF_METADATA_CREATE_DATE,
                                 "2000-01-01T00:00:00Z");
  detail::paint_on(target.get(), scene, camera, settings);
  cairo_surface_finish(target.get());
  stream.commit(cairo_surface_status(target.get()));
}

}  // namespace tropism
