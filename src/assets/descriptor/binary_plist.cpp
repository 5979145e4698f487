// Apple's "bplist00", into which Xcode turns the plists of an app: objects, a table of their
// offsets, and a trailer of 32 bytes. Numbers are big-endian.

#include <cstring>

#include "assets/descriptor/descriptor.hpp"
#include "core/try.hpp"

namespace actorfx::detail {
namespace {

class BinaryPlist {
 public:
  BinaryPlist(std::string_view bytes, std::string_view file) : bytes_(bytes), file_(file) {}

  Result<DataTree> read() {
    constexpr std::size_t trailer_size = 32;
    if (bytes_.size() < trailer_size) {
      return damaged();
    }
    const std::size_t trailer = bytes_.size() - trailer_size;
    offset_size_ = static_cast<std::uint8_t>(bytes_[trailer + 6]);
    reference_size_ = static_cast<std::uint8_t>(bytes_[trailer + 7]);
    ACTORFX_TAKE(objects_, integer_at(trailer + 8, 8));
    ACTORFX_TAKE(const std::uint64_t top, integer_at(trailer + 16, 8));
    ACTORFX_TAKE(table_, integer_at(trailer + 24, 8));
    if (objects_ > bytes_.size() || table_ > bytes_.size()) {
      return damaged();
    }
    return object(top, 1);
  }

 private:
  using Kind = DataTree::Kind;
  /// The high four bits of an object's first byte.
  enum Type { simple = 0, integer = 1, real = 2, ascii = 5, utf16 = 6, array = 10, dict = 13 };

  [[nodiscard]] Error damaged() const {
    return {std::string(file_), 0, "this binary plist is damaged", "Export the atlas again"};
  }

  Result<std::string_view> bytes_at(std::uint64_t at, std::uint64_t size) const {
    if (at > bytes_.size() || size > bytes_.size() - at) {
      return damaged();
    }
    return bytes_.substr(static_cast<std::size_t>(at), static_cast<std::size_t>(size));
  }

  Result<std::uint64_t> integer_at(std::uint64_t at, std::uint64_t size) const {
    ACTORFX_TAKE(const std::string_view digits, bytes_at(at, size));
    std::uint64_t value = 0;
    for (const char digit : digits) {
      value = value << 8U | static_cast<std::uint8_t>(digit);
    }
    return value;
  }

  Result<DataTree> number(std::uint64_t at, unsigned type, std::uint64_t size) const {
    ACTORFX_TAKE(const std::uint64_t bits, integer_at(at, size));
    DataTree value{.kind = Kind::number};
    if (type == integer) {
      value.number = static_cast<double>(static_cast<std::int64_t>(bits));
    } else if (size == sizeof(float)) {
      const auto low = static_cast<std::uint32_t>(bits);
      float single = 0;
      std::memcpy(&single, &low, sizeof single);
      value.number = single;
    } else {
      std::memcpy(&value.number, &bits, sizeof bits);
    }
    return value;
  }

  Result<DataTree> text(std::uint64_t at, unsigned type, std::uint64_t count) {
    ACTORFX_TAKE(const std::string_view stored, bytes_at(at, type == utf16 ? 2 * count : count));
    // One string may be used many times.
    text_bytes_ += stored.size();
    if (text_bytes_ > max_text_bytes) {
      return Error{std::string(file_), 0, "it unpacks to more than 64 MiB", "Split the atlas"};
    }
    return DataTree{.kind = Kind::string,
                    .text = type == utf16 ? utf8_of_utf16(stored, true) : std::string(stored)};
  }

  /// A dictionary lists its keys, then its values.
  Result<DataTree> container(std::uint64_t at, unsigned type, std::uint64_t count,
                             std::size_t depth) {
    ACTORFX_TRY(check_tree_limits(depth, 0, file_));
    const auto member = [&](std::uint64_t place) -> Result<DataTree> {
      ACTORFX_TAKE(const std::uint64_t index,
                   integer_at(at + place * reference_size_, reference_size_));
      return object(index, depth + 1);
    };
    DataTree tree{.kind = type == dict ? Kind::table : Kind::array};
    for (std::uint64_t place = 0; place < count; ++place) {
      ACTORFX_TAKE(DataTree item, member(type == dict ? count + place : place));
      if (type == dict) {
        ACTORFX_TAKE(DataTree key, member(place));
        item.name = std::move(key.text);
      }
      tree.items.push_back(std::move(item));
    }
    return tree;
  }

  Result<DataTree> object(std::uint64_t index, std::size_t depth) {
    ACTORFX_TRY(check_tree_limits(0, ++values_, file_));
    if (index >= objects_) {
      return damaged();
    }
    ACTORFX_TAKE(std::uint64_t at, integer_at(table_ + index * offset_size_, offset_size_));
    ACTORFX_TAKE(const std::uint64_t marker, integer_at(at++, 1));
    const auto type = static_cast<unsigned>(marker >> 4U);
    std::uint64_t count = marker & 15U;
    if (type == simple) {
      return DataTree{.kind = Kind::boolean, .number = marker == 9 ? 1.0 : 0.0};
    }
    if (type == integer || type == real) {
      return number(at, type, std::uint64_t{1} << (count & 7U));
    }
    if (type != ascii && type != utf16 && type != array && type != dict) {
      return DataTree{};  // Dates and data, which no atlas needs.
    }
    if (count == 15) {  // The count follows, as an integer object.
      ACTORFX_TAKE(const std::uint64_t count_marker, integer_at(at++, 1));
      const std::uint64_t size = std::uint64_t{1} << (count_marker & 3U);
      ACTORFX_TAKE(count, integer_at(at, size));
      at += size;
    }
    if (count > bytes_.size()) {
      return damaged();
    }
    return type == array || type == dict ? container(at, type, count, depth)
                                         : text(at, type, count);
  }

  std::string_view bytes_;
  std::string_view file_;
  std::uint64_t offset_size_ = 0;
  std::uint64_t reference_size_ = 0;
  std::uint64_t objects_ = 0;
  std::uint64_t table_ = 0;  ///< Where the offsets begin.
  std::size_t values_ = 0;
  std::uint64_t text_bytes_ = 0;
};

}  // namespace

Result<DataTree> parse_binary_plist(std::string_view bytes, std::string_view file) {
  return BinaryPlist(bytes, file).read();
}

}  // namespace actorfx::detail
