#pragma once

#include <map>
#include <string>

#include "core/definition/material_data.hpp"
#include "material/document.hpp"

namespace actorfx::web {

/// The parameters of an instance whose `ignored_when` holds for a sprite's `frame` or on a mesh.
/// Each comes with the parameter that decides so, or with "" if none does.
std::map<std::string, std::string> ignored_params(const detail::InstanceScope& scope,
                                                  const detail::Node& declaration, Size frame);

/// Of a built-in effect, or of one that script serves during the current call.
Result<detail::Node> declaration_of(const detail::EffectDef& effect);

}  // namespace actorfx::web
