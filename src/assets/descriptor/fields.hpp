#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "actorfx/core/image.hpp"
#include "assets/data_tree.hpp"

namespace actorfx::detail {

/// Reads the fields of one frame or tag and keeps the first fault. Numbers may be in strings, such
/// as "2", "8, 0" or "{{158,348},{18,24}}".
class Fields {
 public:
  /// `owner` is for messages: `the frame "a"`. The table and the file must outlive this.
  Fields(const DataTree& table, const std::string& file, std::string owner, int line = 0)
      : table_(table), file_(file), owner_(std::move(owner)), line_(line) {}

  [[nodiscard]] bool has(std::string_view key) const { return table_[key].present(); }
  [[nodiscard]] bool flag(std::string_view key) const {
    return table_[key].number != 0 || table_[key].text == "true";
  }

  double number(std::string_view key, double min, double max);
  /// Whole pixels that may be negative; 0 if the key is absent.
  int offset(std::string_view key);
  /// From four keys, each of which holds one number.
  Rect rect(std::string_view x, std::string_view y, std::string_view width,
            std::string_view height);
  Rect rect(std::string_view key);
  Size size(std::string_view key);
  Vec2 point(std::string_view key);
  /// `members` are the one-letter keys of the JSON form, of which there are at most four.
  std::array<double, 4> numbers(std::string_view key, std::string_view members, double min = 0);
  /// The corners that TexturePacker's `verticesUV` and `triangles` give. None without them.
  std::vector<Vec2> polygon();

  void fail(const std::string& fault);
  [[nodiscard]] const Status& status() const { return status_; }

  static int whole(double value);

 private:
  const DataTree& table_;
  const std::string& file_;
  std::string owner_;
  int line_;
  Status status_;
};

/// The size that a descriptor states for its page, or zero. It only helps to choose the image, so
/// a faulty one is no error.
Size stated_size(const DataTree& table, std::string_view key);
Size stated_size(const DataTree& table, std::string_view width, std::string_view height);

}  // namespace actorfx::detail
