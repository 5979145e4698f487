#include "core/text.hpp"

#include <algorithm>
#include <numeric>

#include "actorfx/core/result.hpp"
#include "core/decimal.hpp"

namespace actorfx {

std::string Error::message() const {
  const auto sentence = [](const std::string& text) {
    return text.ends_with('.') || text.ends_with('?') ? text : text + ".";
  };
  std::string text = file;
  if (line > 0) {
    text += (file.empty() ? "line " : ":") + std::to_string(line);
  }
  text += (text.empty() ? "" : ": ") + sentence(cause);
  return cure.empty() ? text : text + " " + sentence(cure);
}

namespace detail {
namespace {

constexpr std::size_t longest_quote = 80;

bool is_ascii_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

bool same_letter(char a, char b) { return is_ascii_letter(a) ? (a | 0x20) == (b | 0x20) : a == b; }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[j - 1]) ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string quote(std::string_view text) {
  std::string quoted = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_character = (byte & 0xc0U) == 0x80U;
    if (quoted.size() > longest_quote + (continues_character ? 3 : 0)) {
      return quoted + "...\"";
    }
    if (byte < 0x20 || byte == 0x7f) {
      constexpr std::string_view hex = "0123456789abcdef";
      quoted += {'\\', 'x', hex[byte >> 4U], hex[byte & 15U]};
    } else {
      quoted += letter;
    }
  }
  return quoted + "\"";
}

std::string format_number(float number) {
  std::string text;
  for (int digits = 6; digits <= 9; ++digits) {
    text = write_decimal(number, digits);
    if (static_cast<float>(read_decimal(text)) == number) {
      break;
    }
  }
  std::replace(text.begin(), text.end(), ',', '.');
  return text;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) {
      text += separator;
    }
    text += part;
  }
  return text;
}

std::string suggest(std::string_view unknown, const std::vector<std::string>& valid) {
  if (valid.empty()) {
    return "There are none.";
  }
  std::vector<std::pair<std::size_t, std::size_t>> ranked;
  ranked.reserve(valid.size());
  const std::string_view typed = unknown.substr(0, longest_quote);
  std::size_t containing = 0;
  for (const std::string_view name : valid) {
    // A name that contains the text comes after a slip of one letter, and before one of two.
    const std::size_t distance = edit_distance(typed, name.substr(0, longest_quote));
    const bool contains = distance > 1 && typed.size() > 2 &&
                          std::search(name.begin(), name.end(), typed.begin(), typed.end(),
                                      same_letter) != name.end();
    containing += contains ? 1 : 0;
    ranked.emplace_back(distance + (contains || distance < 2 ? 0 : longest_quote), ranked.size());
  }
  std::sort(ranked.begin(), ranked.end());
  constexpr std::size_t few = 6;
  std::vector<std::string> others;
  const std::size_t shown =
      ranked.size() <= few ? few : std::clamp<std::size_t>(containing, 3, few);
  for (std::size_t i = 1; i < ranked.size() && i < shown; ++i) {
    others.push_back(quote(valid[ranked[i].second]));
  }
  const std::string nearest = "Did you mean " + quote(valid[ranked[0].second]) + "?";
  if (others.empty()) {
    return nearest;
  }
  return nearest + (ranked.size() <= few ? " The others: " : " Also near: ") + join(others, ", ") +
         ".";
}

bool is_identifier(std::string_view text) {
  const auto allowed = [](char c) {
    return is_ascii_letter(c) || (c >= '0' && c <= '9') || c == '_';
  };
  return !text.empty() && text.size() <= 64 && is_ascii_letter(text[0]) && !text.ends_with('_') &&
         text.find("__") == std::string_view::npos &&
         std::all_of(text.begin(), text.end(), allowed);
}

std::string sibling_path(std::string_view file, std::string_view path) {
  std::string joined(path);
  std::replace(joined.begin(), joined.end(), '\\', '/');
  const bool absolute = joined.starts_with('/') || joined.find(":/") == 1;
  const std::size_t folder_end = file.find_last_of("/\\");
  if (absolute || folder_end == std::string_view::npos) {
    return joined;
  }
  return std::string(file.substr(0, folder_end + 1)) + joined;
}

}  // namespace detail
}  // namespace actorfx
