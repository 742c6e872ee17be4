// The source of tropism::compiled: the index, the thread pool, solidify and the SVG and CSV
// writers, which a file that is compiled with TROPISM_COMPILED leaves out. Give it the same flags
// as those files.

#define TROPISM_COMPILING
#include <tropism/core/world.hpp>
#include <tropism/io/csv.hpp>
#include <tropism/io/solidify.hpp>
#include <tropism/io/svg.hpp>

namespace tropism::detail {

template struct Searcher<2, double>;
template struct Searcher<3, double>;
template struct Searcher<2, float>;
template struct Searcher<3, float>;

template class Index<2, double, false>;
template class Index<3, double, false>;
template class Index<2, float, false>;
template class Index<3, float, false>;
template class Index<2, double, true>;
template class Index<3, double, true>;
template class Index<2, float, true>;
template class Index<3, float, true>;

template class Sorter<2, double, false>;
template class Sorter<3, double, false>;
template class Sorter<2, float, false>;
template class Sorter<3, float, false>;
template class Sorter<2, double, true>;
template class Sorter<3, double, true>;
template class Sorter<2, float, true>;
template class Sorter<3, float, true>;

template class Tracker<2, double, false>;
template class Tracker<3, double, false>;
template class Tracker<2, float, false>;
template class Tracker<3, float, false>;
template class Tracker<2, double, true>;
template class Tracker<3, double, true>;
template class Tracker<2, float, true>;
template class Tracker<3, float, true>;

}  // namespace tropism::detail
