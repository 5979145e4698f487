#pragma once

#include <optional>
#include <string_view>

#include "scene/request.hpp"

// The small syntaxes inside arguments. Each gives nothing for text of another form.

namespace actorfx::cli {

/// Finite.
std::optional<double> parse_number(std::string_view text);
/// "WxH", both above 0.
std::optional<Size> parse_size(std::string_view text);
/// "CLIP[:LENGTH][:reverse][@START]"
std::optional<detail::RenderRequest::Play> parse_play(std::string_view text);
/// "EFFECT.PARAM=VALUE"
std::optional<detail::RenderRequest::Set> parse_set(std::string_view text);
/// "#rrggbb" and its kin, or three or four linear numbers.
std::optional<Color> parse_typed_color(std::string_view text);

}  // namespace actorfx::cli
