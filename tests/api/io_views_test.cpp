#include <tropism/io/picture.hpp>

#include "use.hpp"

namespace api {

inline void picture_views(const tp::Box2& flat, const tp::Box<3, float>& solid) {
  const tp::PictureSettings picture{.width = 1080, .height = 720, .view = flat, .scale = 1};
  const tp::PictureView view = solid;
  are<int>(picture.view.dimension(), tp::PictureView().dimension());
  are<tp::Box3>(view.box());
}

}  // namespace api
