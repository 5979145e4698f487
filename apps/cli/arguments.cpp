#include "arguments.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <string>

#include "material/document.hpp"

namespace actorfx::cli {

std::optional<double> parse_number(std::string_view text) {
  const std::string terminated(text);
  char* end = nullptr;
  const double number = std::strtod(terminated.c_str(), &end);
  return !text.empty() && *end == '\0' && std::isfinite(number) ? std::optional(number)
                                                                : std::nullopt;
}

std::optional<Size> parse_size(std::string_view text) {
  const auto side = [](std::string_view digits) {
    const double number = parse_number(digits).value_or(0);
    // One that is too large is refused later, with the limit.
    return number == std::floor(number) ? static_cast<int>(std::clamp(number, 0.0, 1e9)) : 0;
  };
  const std::size_t cross = text.find_first_of("xX");
  if (cross == std::string_view::npos) {
    return std::nullopt;
  }
  const Size size{side(text.substr(0, cross)), side(text.substr(cross + 1))};
  return size.width > 0 && size.height > 0 ? std::optional(size) : std::nullopt;
}

std::optional<detail::RenderRequest::Play> parse_play(std::string_view text) {
  detail::RenderRequest::Play play;
  if (const std::size_t at = text.rfind('@'); at != std::string_view::npos) {
    const std::optional<double> start = parse_number(text.substr(at + 1));
    if (!start) {
      return std::nullopt;
    }
    play.at = *start;
    text = text.substr(0, at);
  }
  if (constexpr std::string_view backwards = ":reverse"; text.ends_with(backwards)) {
    play.reverse = true;
    text.remove_suffix(backwards.size());
  }
  if (const std::size_t colon = text.rfind(':'); colon != std::string_view::npos) {
    play.length = parse_number(text.substr(colon + 1));
    if (play.length.value_or(0) <= 0) {
      return std::nullopt;
    }
    text = text.substr(0, colon);
  }
  play.clip = text;
  return text.empty() ? std::nullopt : std::optional(play);
}

std::optional<detail::RenderRequest::Set> parse_set(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos || text.find('.') > equals) {
    return std::nullopt;
  }
  return {{std::string(text.substr(0, equals)), std::string(text.substr(equals + 1))}};
}

std::optional<Color> parse_typed_color(std::string_view text) {
  const Result<Color> color = detail::read_color(detail::parse_bare_value(text, ""));
  return color ? std::optional(*color) : std::nullopt;
}

}  // namespace actorfx::cli
