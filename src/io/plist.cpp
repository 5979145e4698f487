#include "io/plist.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "core/try.hpp"

namespace actorfx::detail {
namespace {

Result<DataTree> read_plist_value(pugi::xml_node node, std::size_t depth, std::string_view file) {
  using Kind = DataTree::Kind;
  const std::string_view type = node.name();
  if (type == "true" || type == "false") {
    return DataTree{.kind = Kind::boolean, .number = type == "true" ? 1.0 : 0.0};
  }
  if (type == "integer" || type == "real") {
    return DataTree{.kind = Kind::number, .number = node.text().as_double()};
  }
  if (type != "dict" && type != "array") {
    return DataTree{.kind = Kind::string, .text = node.child_value()};
  }
  ACTORFX_TRY(check_tree_limits(depth + 1, 0, file));
  DataTree tree{.kind = type == "dict" ? Kind::table : Kind::array};
  std::string key;
  for (const pugi::xml_node child : node.children()) {
    if (std::string_view(child.name()) == "key") {
      key = child.child_value();
    } else if (child.type() == pugi::node_element) {
      ACTORFX_TAKE(DataTree item, read_plist_value(child, depth + 1, file));
      item.name = std::exchange(key, {});
      tree.items.push_back(std::move(item));
    }
  }
  return tree;
}

}  // namespace

Result<DataTree> parse_plist(std::string_view text, std::string_view file) {
  // A value takes at most four tags, with its key.
  const auto tags = static_cast<std::size_t>(std::count(text.begin(), text.end(), '<'));
  ACTORFX_TRY(check_tree_limits(0, tags / 4, file));
  pugi::xml_document document;
  const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size());
  if (!parsed) {
    return Error{std::string(file), line_at(text, static_cast<std::size_t>(parsed.offset)),
                 std::string("this is not an XML plist: ") + parsed.description(),
                 "Export the atlas again. For a binary plist, run plutil -convert xml1"};
  }
  return read_plist_value(document.child("plist").child("dict"), 0, file);
}

}  // namespace actorfx::detail
