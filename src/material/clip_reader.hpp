#pragma once

#include "core/definition/material_data.hpp"
#include "material/document.hpp"

namespace actorfx::detail {

/// In a clip, tables are effects and other values are options.
inline bool names_effect(const Node& clip_entry) { return clip_entry.kind == Node::Kind::table; }

/// `material` already has a slot for each parameter that the clip animates, and takes the warnings.
Result<Clip> read_clip(const Node& node, MaterialData& material);

}  // namespace actorfx::detail
