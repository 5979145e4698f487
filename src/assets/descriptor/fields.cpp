#include "assets/descriptor/fields.hpp"

#include <algorithm>
#include <cmath>
#include <locale>
#include <sstream>

#include "core/text.hpp"

namespace actorfx::detail {
namespace {

constexpr std::size_t max_polygon_triangles = 4096;

/// Every number in and below a value. What is not one gives NaN.
void gather_numbers(const DataTree& node, std::vector<double>& numbers) {
  if (node.kind == DataTree::Kind::string) {
    std::string text = node.text;
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c == '{' || c == '}' || c == ','; }, ' ');
    std::istringstream stream(text);
    stream.imbue(std::locale::classic());
    while (stream && !(stream >> std::ws).eof()) {
      double number = 0;
      numbers.push_back(stream >> number ? number : NAN);
    }
  } else if (node.kind == DataTree::Kind::array || node.kind == DataTree::Kind::table) {
    for (const DataTree& item : node.items) {
      gather_numbers(item, numbers);
    }
  } else {
    numbers.push_back(node.kind == DataTree::Kind::number ? node.number : NAN);
  }
}

std::vector<double> all_numbers(const DataTree& node) {
  std::vector<double> numbers;
  gather_numbers(node, numbers);
  return numbers;
}

double one_number(const DataTree& node) {
  const std::vector<double> numbers = all_numbers(node);
  return numbers.size() == 1 ? numbers.front() : NAN;
}

bool lies_between(double value, double min, double max) { return value >= min && value <= max; }

}  // namespace

int Fields::whole(double value) { return static_cast<int>(std::lround(value)); }

double Fields::number(std::string_view key, double min, double max) {
  const double value = one_number(table_[key]);
  if (!lies_between(value, min, max)) {
    fail("needs a number from " + format_number(static_cast<float>(min)) + " to " +
         format_number(static_cast<float>(max)) + " in " + quote(key));
    return min;
  }
  return value;
}

int Fields::offset(std::string_view key) {
  return has(key) ? whole(number(key, -max_image_side, max_image_side)) : 0;
}

std::array<double, 4> Fields::numbers(std::string_view key, std::string_view members, double min) {
  const DataTree& node = table_[key];
  std::vector<double> values;
  if (node.kind == DataTree::Kind::string) {
    values = all_numbers(node);
  } else {
    for (std::size_t index = 0; index < members.size(); ++index) {
      values.push_back(one_number(node[members.substr(index, 1)]));
    }
  }
  if (values.size() != members.size() ||
      !std::all_of(values.begin(), values.end(),
                   [min](double value) { return lies_between(value, min, max_image_side); })) {
    fail("needs " + std::to_string(members.size()) + " numbers from " +
         format_number(static_cast<float>(min)) + " to 16384 in " + quote(key));
    return {};
  }
  values.resize(4);
  return {values[0], values[1], values[2], values[3]};
}

Rect Fields::rect(std::string_view x, std::string_view y, std::string_view width,
                  std::string_view height) {
  const auto pixels = [this](std::string_view key) {
    return whole(number(key, 0, max_image_side));
  };
  return {pixels(x), pixels(y), pixels(width), pixels(height)};
}

Rect Fields::rect(std::string_view key) {
  const auto values = numbers(key, "xywh");
  return {whole(values[0]), whole(values[1]), whole(values[2]), whole(values[3])};
}

Size Fields::size(std::string_view key) {
  const auto values = numbers(key, "wh");
  return {whole(values[0]), whole(values[1])};
}

Vec2 Fields::point(std::string_view key) {
  const auto values = numbers(key, "xy", -max_image_side);
  return {static_cast<float>(values[0]), static_cast<float>(values[1])};
}

std::vector<Vec2> Fields::polygon() {
  if (!has("verticesUV") || !has("triangles")) {
    return {};
  }
  const std::vector<double> points = all_numbers(table_["verticesUV"]);
  const std::vector<double> indices = all_numbers(table_["triangles"]);
  if (indices.size() > 3 * max_polygon_triangles) {
    fail("has a polygon of more than 4,096 triangles");
    return {};
  }
  const auto is_coordinate = [](double value) {
    return lies_between(value, -max_image_side, 2 * max_image_side);
  };
  const auto is_index = [count = points.size() / 2](double value) {
    return lies_between(value, 0, static_cast<double>(count) - 1);
  };
  if (indices.size() % 3 != 0 || !std::all_of(points.begin(), points.end(), is_coordinate) ||
      !std::all_of(indices.begin(), indices.end(), is_index)) {
    fail(R"(has "triangles" that do not fit its "verticesUV")");
    return {};
  }
  std::vector<Vec2> corners;
  for (const double index : indices) {
    const std::size_t at = 2 * static_cast<std::size_t>(index);
    corners.push_back({static_cast<float>(points[at]), static_cast<float>(points[at + 1])});
  }
  return corners;
}

void Fields::fail(const std::string& fault) {
  if (status_) {
    status_ = Error{file_, line_, owner_ + " " + fault, "Export the atlas again"};
  }
}

Size stated_size(const DataTree& table, std::string_view key) {
  const std::string no_file;
  return Fields(table, no_file, "").size(key);
}

Size stated_size(const DataTree& table, std::string_view width, std::string_view height) {
  const std::string no_file;
  Fields fields(table, no_file, "");
  return {Fields::whole(fields.number(width, 0, max_image_side)),
          Fields::whole(fields.number(height, 0, max_image_side))};
}

}  // namespace actorfx::detail
