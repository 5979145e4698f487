#pragma once

#include "actorfx/core/material.hpp"
#include "exporters/export.hpp"

namespace actorfx::detail {

/// The assets and components for Cocos Creator 3.8 that docs/cocos.md describes, named after the
/// material. Fails, naming the effect or parameter, on what the engine cannot express.
Result<Export> export_cocos(const Material& material, Target target);

}  // namespace actorfx::detail
