// Needs: libpolyclipping-dev libpugixml-dev

#include "use.hpp"

#if defined(HAS_CUTTING)
#include <tropism/adapters/cutting.hpp>
#endif

namespace api {

#if defined(HAS_CUTTING)
inline void cutting(const tp::Scene& world, const tp::Region& site) {
  const tp::ThickenSettings settings{.width = 3, .tolerance = 0.01};
  settings.validate();
  are<tp::Region>(tp::thicken(world), tp::thicken(site, settings), tp::unite(site, site),
                  tp::intersect(site, site), tp::subtract(site, site), tp::drop_specks(site, 1),
                  tp::fill_holes(site, 1));
}
#endif

}  // namespace api
