#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace actorfx::detail {

/// The text in double quotes for a message: control characters escaped, a long one cut short.
std::string quote(std::string_view text);
/// The shortest decimal form that reads back as the same float, in any locale.
std::string format_number(float number);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// The cure for an unknown name: the nearest valid ones, or all when they are few.
std::string suggest(std::string_view unknown, const std::vector<std::string>& valid);
/// Letters, digits and single underscores, from a letter on: safe in GLSL and TypeScript.
bool is_identifier(std::string_view text);
/// `path` as seen from the folder of `file`. Backslashes become slashes.
std::string sibling_path(std::string_view file, std::string_view path);

/// The `name` of each item.
template <class Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) {
    names.emplace_back(item.name);
  }
  return names;
}

/// The position of the item of that `name`, or -1.
template <class Items>
int index_of(const Items& items, std::string_view name) {
  int index = 0;
  for (const auto& item : items) {
    if (item.name == name) {
      return index;
    }
    ++index;
  }
  return -1;
}

}  // namespace actorfx::detail
