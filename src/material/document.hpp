#pragma once

#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/value.hpp"

namespace actorfx::detail {

/// A TOML value that knows where it was written. Tables keep the order of the file.
struct Node {
  enum class Kind { table, array, string, number, boolean };

  Kind kind = Kind::table;
  std::string name;  ///< Its key in the parent table.
  std::string text;
  double number = 0;  ///< Also 0 or 1 for a boolean.
  std::vector<Node> items;
  std::shared_ptr<const std::string> file;  ///< Paths in this node are relative to it.
  int line = 0;

  [[nodiscard]] const Node* find(std::string_view key) const;
  /// The entry of that key, added with this node's place and the given kind if it is missing.
  Node& entry(std::string_view key, Kind kind_if_new = Kind::table);
  /// Adds or replaces the entry of that key.
  void put(std::string_view key, Node value);
  /// A string that points at this node's place.
  [[nodiscard]] Node make_string(std::string_view value) const;
  [[nodiscard]] Error error(std::string cause, std::string cure) const;
  /// The failure to read a file that this node names, pointed at this node.
  [[nodiscard]] Error failed_to_read(const std::string& path, const Error& failure) const;
};

Status check_text_size(std::string_view text, std::string_view file);

/// Accepts a BOM and CRLF. Refuses text past the limits of size and nesting before parsing it.
/// `first_line` is for text that was cut out of a longer file.
Result<Node> parse_document(std::string_view text, std::string_view file, int first_line = 1);

/// A value typed bare on a command line: `0.5`, `#ff0000`, `1,0`, `true`, `cutout`, `noise.png`,
/// `#000,#f80`, or any TOML value. `origin` stands for the file in messages.
Node parse_bare_value(std::string_view text, std::string_view origin);

// Each of these fails with the node's file and line, and says what was expected.

Status expect_kind(const Node& node, Node::Kind kind);
/// A table with only these keys. The error names the nearest valid one.
Status expect_keys(const Node& table, const std::vector<std::string>& valid);
/// `format` is absent or 1.
Status expect_format(const Node& document);
/// Finite, and within what a float holds.
Result<double> read_number(const Node& node);
Result<std::int64_t> read_integer(const Node& node, std::int64_t min, std::int64_t max);
Result<bool> read_bool(const Node& node);
Result<std::string> read_string(const Node& node);
Result<std::vector<std::string>> read_strings(const Node& node);
/// The items of `table[key]`, a table or an array; none if the key is absent.
Result<std::span<const Node>> items_of(const Node& table, std::string_view key, Node::Kind kind);
/// `table[key]`, which must be there.
Result<const Node*> require_key(const Node& table, std::string_view key);
/// The position of the node's string in `choices`.
Result<int> read_choice(const Node& node, const std::vector<std::string>& choices);
/// An array of `count` numbers, or one number for all of them.
Result<Value> read_vector(const Node& node, int count);
/// An sRGB string, or three or four linear numbers.
Result<Color> read_color(const Node& node);

/// Reads `table[key]` into `target` with one of the functions above, if the key is there.
template <class T, class Read, class... Args>
Status read_optional(const Node& table, std::string_view key, T& target, Read read,
                     const Args&... args) {
  if (const Node* node = table.find(key)) {
    auto value = read(*node, args...);
    if (!value) {
      return value.error();
    }
    target = static_cast<T>(*std::move(value));
  }
  return {};
}

}  // namespace actorfx::detail
