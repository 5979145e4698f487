#pragma once

#include <nlohmann/json.hpp>

#include "material/document.hpp"

namespace actorfx::web {

/// The clips of a merged document, as `ClipOutline` in web/editor/src/engine/engine.ts. It needs
/// none of their effects, whose files may be missing or have errors.
Result<nlohmann::ordered_json> outline_clips(const detail::Node& document);

}  // namespace actorfx::web
