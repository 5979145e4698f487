#include "material/document.hpp"

#include <algorithm>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

std::string subject_of(const Node& node) {
  return node.name.empty() ? "this value" : quote(node.name);
}

const char* kind_name(Node::Kind kind) {
  constexpr std::array<const char*, 5> names = {"a table", "an array", "a string", "a number",
                                                "true or false"};
  return names[static_cast<int>(kind)];
}

void forget_lines(Node& node) {
  node.line = 0;
  for (Node& item : node.items) {
    forget_lines(item);
  }
}

}  // namespace

const Node* Node::find(std::string_view key) const {
  const int index = kind == Kind::table ? index_of(items, key) : -1;
  return index < 0 ? nullptr : &items[index];
}

Node& Node::entry(std::string_view key, Kind kind_if_new) {
  if (const int index = index_of(items, key); index >= 0) {
    return items[index];
  }
  items.push_back({.kind = kind_if_new, .name = std::string(key), .file = file, .line = line});
  return items.back();
}

void Node::put(std::string_view key, Node value) {
  value.name = key;
  Node& place = entry(value.name);
  place = std::move(value);
}

Node Node::make_string(std::string_view value) const {
  return {.kind = Kind::string, .text = std::string(value), .file = file, .line = line};
}

Error Node::error(std::string cause, std::string cure) const {
  return {file ? *file : "", line, std::move(cause), std::move(cure)};
}

Error Node::failed_to_read(const std::string& path, const Error& failure) const {
  return error(path + ": " + failure.cause, failure.cure);
}

Result<std::span<const Node>> items_of(const Node& table, std::string_view key, Node::Kind kind) {
  const Node* node = table.find(key);
  if (node == nullptr) {
    return std::span<const Node>();
  }
  ACTORFX_TRY(expect_kind(*node, kind));
  return std::span<const Node>(node->items);
}

Status check_text_size(std::string_view text, std::string_view file) {
  if (text.size() > max_text_bytes) {
    return Error{std::string(file), 0, "it is larger than 64 MiB, the limit for a text file",
                 "Check that it is the right file, or split it"};
  }
  return {};
}

Node parse_bare_value(std::string_view text, std::string_view origin) {
  const bool is_list = text.find(',') != std::string_view::npos && !text.starts_with('[') &&
                       !text.starts_with('{') && !text.starts_with('"');
  // TOML wants a digit before the point.
  const std::string written = text.starts_with('.') ? "0" + std::string(text) : std::string(text);
  if (auto parsed = parse_document("value = " + written, origin); parsed && !is_list) {
    Node value = std::move(parsed->items[0]);
    value.name.clear();
    forget_lines(value);
    return value;
  }
  Node list{.kind = Node::Kind::array, .file = std::make_shared<const std::string>(origin)};
  for (std::size_t at = 0; is_list && at <= text.size();) {
    const std::size_t end = std::min(text.find(',', at), text.size());
    at = std::min(text.find_first_not_of(' ', at), end);
    list.items.push_back(parse_bare_value(text.substr(at, end - at), origin));
    at = end + 1;
  }
  const bool is_file_name = std::any_of(list.items.begin(), list.items.end(), [](const Node& item) {
    return item.kind == Node::Kind::string && !item.text.starts_with('#');
  });
  return is_list && !is_file_name ? list : list.make_string(text);
}

Status expect_kind(const Node& node, Node::Kind kind) {
  if (node.kind != kind) {
    const std::string found =
        node.kind == Node::Kind::string ? "the string " + quote(node.text) : kind_name(node.kind);
    return node.error(subject_of(node) + " is " + found, std::string("Make it ") + kind_name(kind));
  }
  return {};
}

Status expect_keys(const Node& table, const std::vector<std::string>& valid) {
  ACTORFX_TRY(expect_kind(table, Node::Kind::table));
  for (const Node& item : table.items) {
    if (std::find(valid.begin(), valid.end(), item.name) == valid.end()) {
      const std::string place = table.name.empty() ? "" : " in " + quote(table.name);
      return item.error("unknown key " + quote(item.name) + place, suggest(item.name, valid));
    }
  }
  return {};
}

Status expect_format(const Node& document) {
  const Node* format = document.find("format");
  if (format != nullptr && (format->kind != Node::Kind::number || format->number != 1)) {
    return format->error("this version of actorfx reads only format 1",
                         "Write format = 1, or update actorfx to the version that made the file");
  }
  return {};
}

Result<double> read_number(const Node& node) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::number));
  if (!(std::abs(node.number) <= 3e38)) {
    return node.error(subject_of(node) + " is NaN, infinite or far too large",
                      "Use a finite number");
  }
  return node.number;
}

Result<std::int64_t> read_integer(const Node& node, std::int64_t min, std::int64_t max) {
  ACTORFX_TAKE(const double number, read_number(node));
  if (number != std::floor(number) || number < static_cast<double>(min) ||
      number > static_cast<double>(max) || number >= 0x1p63) {
    return node.error(
        subject_of(node) + " cannot be " + format_number(static_cast<float>(number)),
        "Use a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return static_cast<std::int64_t>(number);
}

Result<bool> read_bool(const Node& node) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::boolean));
  return node.number != 0;
}

Result<std::string> read_string(const Node& node) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::string));
  return node.text;
}

Result<std::vector<std::string>> read_strings(const Node& node) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::array));
  std::vector<std::string> strings;
  for (const Node& item : node.items) {
    ACTORFX_TAKE(strings.emplace_back(), read_string(item));
  }
  return strings;
}

Result<const Node*> require_key(const Node& table, std::string_view key) {
  const Node* node = table.find(key);
  if (node == nullptr) {
    return table.error(subject_of(table) + " has no " + quote(key), "Add it");
  }
  return node;
}

Result<int> read_choice(const Node& node, const std::vector<std::string>& choices) {
  ACTORFX_TRY(expect_kind(node, Node::Kind::string));
  const auto found = std::find(choices.begin(), choices.end(), node.text);
  if (found == choices.end()) {
    return node.error(subject_of(node) + " cannot be " + quote(node.text),
                      suggest(node.text, choices));
  }
  return static_cast<int>(found - choices.begin());
}

Result<Value> read_vector(const Node& node, int count) {
  const bool is_array = node.kind == Node::Kind::array && count > 1;
  if (is_array && node.items.size() != static_cast<std::size_t>(count)) {
    return node.error(subject_of(node) + " has " + std::to_string(node.items.size()) + " numbers",
                      "Give it " + std::to_string(count));
  }
  Value value;
  value.count = count;
  for (int i = 0; i < count; ++i) {
    ACTORFX_TAKE(const double number, read_number(is_array ? node.items[i] : node));
    value.numbers[i] = static_cast<float>(number);
  }
  return value;
}

Result<Color> read_color(const Node& node) {
  if (node.kind == Node::Kind::string) {
    auto color = parse_color(node.text);
    return color ? color : node.error(color.error().cause, color.error().cure);
  }
  if (node.kind != Node::Kind::array || node.items.size() < 3 || node.items.size() > 4) {
    return node.error(subject_of(node) + " is not a colour",
                      R"(Write sRGB as "#ff8000", or three or four linear numbers as [1, 0.2, 0])");
  }
  ACTORFX_TAKE(const Value value, read_vector(node, static_cast<int>(node.items.size())));
  return Color{value[0], value[1], value[2], value.count == 4 ? value[3] : 1};
}

}  // namespace actorfx::detail
