#include "io/xml.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Result<DataTree> read_element(pugi::xml_node node, std::size_t depth, std::string_view file) {
  using Kind = DataTree::Kind;
  // A plist's own limit leaves out its root element and its leaves.
  ACTORFX_TRY(check_tree_limits(std::max<std::size_t>(depth, 2) - 2, 0, file));
  DataTree tree{.kind = Kind::table, .name = node.name()};
  for (const pugi::xml_attribute attribute : node.attributes()) {
    tree.items.push_back(
        {.kind = Kind::string, .name = attribute.name(), .text = attribute.value()});
  }
  if (!node.text().empty()) {
    tree.items.push_back({.kind = Kind::string, .text = node.text().get()});
  }
  for (const pugi::xml_node child : node.children()) {
    if (child.type() == pugi::node_element) {
      ACTORFX_TAKE(tree.items.emplace_back(), read_element(child, depth + 1, file));
    }
  }
  return tree;
}

}  // namespace

Result<DataTree> parse_xml(std::string_view text, std::string_view file) {
  // A value of a plist takes at most four tags, with its key; one of an atlas is an attribute.
  const auto tags = static_cast<std::size_t>(std::count(text.begin(), text.end(), '<'));
  const auto attributes = static_cast<std::size_t>(std::count(text.begin(), text.end(), '='));
  ACTORFX_TRY(check_tree_limits(0, tags / 4 + attributes, file));
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) {
    return Error{std::string(file), line_at(text, static_cast<std::size_t>(parsed.offset)),
                 std::string("this is not valid XML: ") + parsed.description(),
                 "Export the atlas again"};
  }
  return read_element(document, 0, file);
}

}  // namespace actorfx::detail
