#pragma once

#include <string>

#include "actorfx/assets/atlas.hpp"

// Descriptors for a baked sheet: frames of one size and pivot, neither trimmed nor rotated, and
// animations that run forwards. `image` is the size of the sheet.

namespace actorfx::detail {

/// Aseprite's array form. The pivot is in each frame, as TexturePacker has it, and in a slice.
std::string atlas_json(const Atlas& atlas, Size image);
/// A Cocos plist of format 3, which has no place for durations.
std::string atlas_plist(const Atlas& atlas, Size image);

}  // namespace actorfx::detail
