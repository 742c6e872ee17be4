// Needs: libpolyclipping-dev libpugixml-dev

#include "use.hpp"

#if defined(HAS_CUTTING)
#include <tropism/adapters/cutting.hpp>
#endif

namespace api {

#if defined(HAS_CUTTING)
inline void swollen_regions(const tp::Region& site) {
  are<tp::Region>(site.offset(-1), site.offset(1, 0.01), site.border(8), site.border(8, 0.01));
}
#endif

}  // namespace api
