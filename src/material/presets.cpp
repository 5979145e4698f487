#include "core/text.hpp"
#include "core/try.hpp"
#include "material/builtin.hpp"
#include "material/compile.hpp"

namespace actorfx::detail {
namespace {

/// Before merging, which compares each with each.
Status expect_few(const Node& table, std::size_t most) {
  ACTORFX_TRY(expect_kind(table, Node::Kind::table));
  if (table.items.size() > most) {
    return table.error(quote(table.name) + " has more than " + std::to_string(most) + " entries",
                       "Split the material in two");
  }
  return {};
}

/// Tables `levels` deep merge by key. Below that `from` replaces what is there.
Status merge_tables(Node& into, const Node& from, int levels) {
  ACTORFX_TRY(expect_few(from, 1024));
  for (const Node& item : from.items) {
    if (levels > 1) {
      Node& inner = into.entry(item.name);
      inner.file = item.file;
      inner.line = item.line;
      ACTORFX_TRY(merge_tables(inner, item, levels - 1));
    } else {
      into.put(item.name, item);
    }
  }
  return {};
}

Status merge_document(Node& into, const Node& from, std::vector<std::string>& merged) {
  ACTORFX_TRY(expect_format(from));
  ACTORFX_TRY(expect_keys(
      from, {"format", "use", "per_actor", "in_world", "pixel_art", "reach", "effects", "clips"}));
  ACTORFX_TAKE(const auto uses, items_of(from, "use", Node::Kind::array));
  for (const Node& use : uses) {
    ACTORFX_TAKE(const std::string name, read_string(use));
    const int index = index_of(builtin_presets(), name);
    if (index < 0) {
      return use.error("there is no preset " + quote(name),
                       suggest(name, names_of(builtin_presets())));
    }
    if (std::find(merged.begin(), merged.end(), name) == merged.end()) {
      merged.push_back(name);
      const BuiltinFile& file = builtin_presets()[index];
      ACTORFX_TAKE(const Node preset, parse_document(file.text, file.path));
      ACTORFX_TRY(merge_document(into, preset, merged));
    }
  }
  for (const Node& item : from.items) {
    if (item.name == "effects" || item.name == "clips") {
      ACTORFX_TRY(merge_tables(into.entry(item.name), item, item.name == "effects" ? 2 : 1));
    } else if (item.name == "per_actor" || item.name == "in_world") {
      ACTORFX_TRY(expect_kind(item, Node::Kind::array));
      std::vector<Node>& listed = into.entry(item.name, Node::Kind::array).items;
      listed.insert(listed.end(), item.items.begin(), item.items.end());
    } else if (item.name != "use") {
      into.put(item.name, item);
    }
  }
  return {};
}

}  // namespace

Result<Node> merge_presets(const Node& document) {
  Node result{.file = document.file, .line = document.line};
  std::vector<std::string> merged;
  ACTORFX_TRY(merge_document(result, document, merged));
  return result;
}

}  // namespace actorfx::detail
