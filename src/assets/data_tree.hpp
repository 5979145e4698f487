#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/result.hpp"
#include "core/limits.hpp"

namespace actorfx::detail {

/// A value of JSON or of a property list. A table keeps the order of the file and repeated keys.
/// XML is a table that holds the root element. An element is a table under its tag's name, which
/// holds its attributes and its text (under "") as strings, and its child elements.
struct DataTree {
  enum class Kind { null, table, array, string, number, boolean };

  Kind kind = Kind::null;
  std::string name;  ///< Its key in the parent table.
  std::string text;
  double number = 0;  ///< Also 0 or 1 for a boolean.
  std::vector<DataTree> items;

  /// The first entry of that key, or a null.
  [[nodiscard]] const DataTree& operator[](std::string_view key) const;
  [[nodiscard]] bool present() const { return kind != Kind::null; }
};

/// Enough for 80,000 frames. It bounds the memory that a dense file can claim.
inline constexpr std::size_t max_tree_values = 2'000'000;

/// Fails when a tree that is being built passes the limits of depth or size.
Status check_tree_limits(std::size_t depth, std::size_t values, std::string_view file);
/// The line, from 1, that holds the byte at `offset`.
int line_at(std::string_view text, std::size_t offset);

Result<DataTree> parse_json(std::string_view text, std::string_view file,
                            std::size_t limit = max_text_bytes);

}  // namespace actorfx::detail
