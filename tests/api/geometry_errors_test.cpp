#include "use.hpp"

namespace api {

inline void errors_have_a_handler() {
  are<bool>(std::is_invocable_v<decltype(tp::on_error), tp::Error>);
}

}  // namespace api
