#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/assets/atlas.hpp"

// Frames and files that belong together only by the numbers in their names.

namespace actorfx::detail {

/// A name cut around one of its numbers: "walk (", 3 and ")".
struct NumberedName {
  std::string_view before;
  std::uint64_t number = 0;
  std::string_view after;

  /// The name without the number and its punctuation: "walk".
  [[nodiscard]] std::string label() const;
};

/// "walk.png" gives "walk", but "walk.0001" stays.
std::string_view picture_stem(std::string_view name);
/// The last four numbers of a stem, from its end.
std::vector<NumberedName> numbers_in_name(std::string_view stem);

struct NumberedRun {
  std::string label;
  std::vector<std::size_t> members;  ///< Positions among the names, in numeric order.
  NumberedName first;                ///< Points into the name of the first member.
};

/// The sets of two or more names that differ in one number, by label. A name's last number counts
/// if it can: "walk01@2x" and "walk02@2x" are a run by the one before it.
std::vector<NumberedRun> numbered_runs(const std::vector<std::string>& names);

/// Adds an animation for each run of frames, unless its name is taken. Bare numbers give "all".
void add_numbered_animations(Atlas& atlas);

/// Whether a name fits a pattern in which `*` is any text, and `%d` or `%03d` any number. Letter
/// case does not count.
bool fits_pattern(std::string_view name, std::string_view pattern);
bool is_pattern(std::string_view text);

}  // namespace actorfx::detail
