#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/definition/effect.hpp"

// Declarations as JSON, for `actorfx effects --json` and the editor's controls.

namespace actorfx::detail {

/// All that an effect file declares.
nlohmann::ordered_json effect_json(const EffectDef& effect);
/// One of `numbers`, `choice`, `ramp`, `noise` and `path`, by the parameter's type. It is empty for
/// a texture that has no value.
nlohmann::ordered_json setting_json(const ParamDef& param, const Setting& setting);

}  // namespace actorfx::detail
