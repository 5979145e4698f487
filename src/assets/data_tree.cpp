#include "assets/data_tree.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/limits.hpp"

namespace actorfx::detail {
namespace {

/// Takes nlohmann's SAX events, as its own trees drop repeated keys.
class TreeBuilder {
 public:
  using Json = nlohmann::json;
  using Kind = DataTree::Kind;

  TreeBuilder(std::string_view text, std::string_view file) : text_(text), file_(file) {}

  Result<DataTree> build() {
    if (!Json::sax_parse(text_, this, Json::input_format_t::json, true, true)) {
      return status_.error();
    }
    return std::move(top_.items.front());
  }

  bool null() { return add({}); }
  bool boolean(bool value) { return add({.kind = Kind::boolean, .number = value ? 1.0 : 0.0}); }
  bool number_integer(std::int64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_unsigned(std::uint64_t value) { return number_float(static_cast<double>(value), {}); }
  bool number_float(double value, const std::string& /*spelling*/) {
    return add({.kind = Kind::number, .number = value});
  }
  bool string(std::string& value) { return add({.kind = Kind::string, .text = std::move(value)}); }
  bool binary(Json::binary_t& /*value*/) { return null(); }
  bool start_object(std::size_t /*size*/) { return open(Kind::table); }
  bool start_array(std::size_t /*size*/) { return open(Kind::array); }
  bool end_object() { return end_array(); }
  bool end_array() {
    open_.pop_back();
    return true;
  }
  bool key(std::string& name) {
    key_ = name;
    return true;
  }
  bool parse_error(std::size_t offset, const std::string& /*token*/, const Json::exception& fault) {
    // The library's text has its own position in front and raw bytes of the file behind.
    std::string_view reason = fault.what();
    reason = reason.substr(0, reason.find("; last read"));
    const std::size_t dash = reason.find(" - ");
    reason = dash == std::string_view::npos ? "a number is too large" : reason.substr(dash + 3);
    status_ = Error{std::string(file_), line_at(text_, offset > 0 ? offset - 1 : 0),
                    "this is not valid JSON: " + std::string(reason),
                    "Export the atlas again, or correct it and save it as UTF-8"};
    return false;
  }

 private:
  bool add(DataTree value) {
    value.name = std::exchange(key_, {});
    open_.back()->items.push_back(std::move(value));
    status_ = check_tree_limits(open_.size() - 1, ++count_, file_);
    return static_cast<bool>(status_);
  }
  bool open(Kind kind) {
    if (!add({.kind = kind})) {
      return false;
    }
    open_.push_back(&open_.back()->items.back());
    status_ = check_tree_limits(open_.size() - 1, count_, file_);
    return static_cast<bool>(status_);
  }

  std::string_view text_;
  std::string_view file_;
  DataTree top_;
  std::vector<DataTree*> open_{&top_};
  std::string key_;
  std::size_t count_ = 0;
  Status status_;
};

}  // namespace

const DataTree& DataTree::operator[](std::string_view key) const {
  static const DataTree absent;
  const auto found = std::find_if(items.begin(), items.end(),
                                  [key](const DataTree& item) { return item.name == key; });
  return found == items.end() ? absent : *found;
}

Status check_tree_limits(std::size_t depth, std::size_t values, std::string_view file) {
  if (depth > max_nesting) {
    return Error{std::string(file), 0, "it nests more than 64 deep", "Export the atlas again"};
  }
  if (values > max_tree_values) {
    return Error{std::string(file), 0, "it holds more than 2,000,000 values", "Split the atlas"};
  }
  return {};
}

int line_at(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

Result<DataTree> parse_json(std::string_view text, std::string_view file, std::size_t limit) {
  if (text.size() > limit) {
    return Error{std::string(file), 0, "it is larger than " + std::to_string(limit >> 20U) + " MiB",
                 "Split the atlas"};
  }
  return TreeBuilder(text, file).build();
}

}  // namespace actorfx::detail
