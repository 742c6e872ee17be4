#pragma once
// The names that people give a hook by mistake. Nouns such as `field` are left to the models.

#include <tropism/detail/near_miss.hpp>

namespace tropism::detail {

TROPISM_NEAR_MISS(Interact, interact, typo);
TROPISM_NEAR_MISS(interacts, interact, word);
TROPISM_NEAR_MISS(interract, interact, typo);
TROPISM_NEAR_MISS(intract, interact, typo);
using NearInteract = NearMisses<Spelt_Interact, Spelt_interacts, Spelt_interract, Spelt_intract>;

TROPISM_NEAR_MISS(Update, update, typo);
TROPISM_NEAR_MISS(updates, update, word);
TROPISM_NEAR_MISS(udpate, update, typo);
TROPISM_NEAR_MISS(upate, update, typo);
TROPISM_NEAR_MISS(updte, update, typo);
using NearUpdate = NearMisses<Spelt_Update, Spelt_updates, Spelt_udpate, Spelt_upate, Spelt_updte>;

TROPISM_NEAR_MISS(Show, show, typo);
TROPISM_NEAR_MISS(shows, show, word);
using NearShow = NearMisses<Spelt_Show, Spelt_shows>;

TROPISM_NEAR_MISS(Fields, fields, typo);
TROPISM_NEAR_MISS(feilds, fields, typo);
using NearFields = NearMisses<Spelt_Fields, Spelt_feilds>;

TROPISM_NEAR_MISS(Bounds, bounds, typo);
TROPISM_NEAR_MISS(bonuds, bounds, typo);
using NearBounds = NearMisses<Spelt_Bounds, Spelt_bonuds>;

// clang-format off
template <class Kind> concept MisspellsSettings = requires { typename Kind::settings; } && !requires { typename Kind::Settings; };
template <class Kind> concept MisspellsShared = requires { typename Kind::shared; } && !requires { typename Kind::Shared; };
// clang-format on

TROPISM_WARNING(LowerCaseSettings, "The type `settings` is never used: it is spelt `Settings`.");
TROPISM_WARNING(LowerCaseShared, "The type `shared` is never used: it is spelt `Shared`.");

}  // namespace tropism::detail
