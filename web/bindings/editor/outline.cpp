#include <nlohmann/json.hpp>

#include "bridge/call.hpp"
#include "core/text.hpp"
#include "editor/clip_outline.hpp"
#include "material/compile.hpp"

// What can be told of a material's text without compiling it, and so also while it has an error.
// The JSON is `Outline` in web/editor/src/engine/engine.ts.

namespace actorfx::web {
namespace {

using Outline = nlohmann::ordered_json;

Outline outline_of(const detail::Node& node) {
  using Kind = detail::Node::Kind;
  if (node.kind == Kind::string) {
    return node.text;
  }
  if (node.kind == Kind::boolean) {
    return node.number != 0;
  }
  if (node.kind == Kind::number) {
    return node.number;
  }
  Outline items = node.kind == Kind::table ? Outline::object() : Outline::array();
  for (const detail::Node& item : node.items) {
    (node.kind == Kind::table ? items[item.name] : items.emplace_back()) = outline_of(item);
  }
  return items;
}

/// Among an effect's settings, a string that is no choice, colour or parameter to follow is a path.
void find_paths(const detail::Node& table, const Outline& keys, Outline& found) {
  for (const detail::Node& item : table.items) {
    Outline at = keys;
    at.push_back(item.name);
    if (item.kind == detail::Node::Kind::table) {
      find_paths(item, at, found);
    } else if (item.kind == detail::Node::Kind::string && item.name != "follow" &&
               !detail::is_identifier(item.text) && !parse_color(item.text)) {
      found.push_back({{"path", item.text}, {"at", at}});
    }
  }
}

}  // namespace

ACTORFX_EXPORT(material_outline) {
  std::string_view text = in.text();
  Outline outline = {{"named", Outline::array()}};
  if (const auto document = detail::parse_document(text, "")) {
    if (const detail::Node* effects = document->find("effects")) {
      find_paths(*effects, Outline::array({"effects"}), outline["named"]);
    }
    if (const auto merged = detail::merge_presets(*document)) {
      outline["merged"] = outline_of(*merged);
      if (const auto clips = outline_clips(*merged)) {
        outline["clips"] = *clips;
      }
    }
  } else {
    // Most lines are still TOML when taken alone.
    while (!text.empty()) {
      const std::size_t end = std::min(text.find('\n'), text.size() - 1) + 1;
      if (const auto line = detail::parse_document(text.substr(0, end), "")) {
        find_paths(*line, Outline::array(), outline["named"]);
      }
      text.remove_prefix(end);
    }
  }
  put_text(outline.dump(-1, ' ', false, Outline::error_handler_t::replace));
  return {};
}

}  // namespace actorfx::web
