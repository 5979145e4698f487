#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "actorfx/core/result.hpp"

namespace actorfx {

struct Vec2 {
  float x = 0;
  float y = 0;
  bool operator==(const Vec2&) const = default;
};

struct Vec3 {
  float x = 0;
  float y = 0;
  float z = 0;
  bool operator==(const Vec3&) const = default;
};

/// Whole pixels.
struct Size {
  int width = 0;
  int height = 0;
  bool operator==(const Size&) const = default;
};

/// Column-major, as in GL and glTF.
using Mat4 = std::array<float, 16>;

/// Linear light with straight alpha. `r`, `g` and `b` may exceed 1.
struct Color {
  float r = 1;
  float g = 1;
  float b = 1;
  float a = 1;
  bool operator==(const Color&) const = default;
};

/// Decodes sRGB written as "#f80", "#f80c", "#ff8000" or "#ff8000cc".
Result<Color> parse_color(std::string_view text);

/// The value of a parameter: one to four numbers.
struct Value {
  std::array<float, 4> numbers{};
  int count = 1;

  Value() = default;
  Value(double number) : numbers{static_cast<float>(number)} {}
  Value(Vec2 v) : numbers{v.x, v.y}, count(2) {}
  Value(Vec3 v) : numbers{v.x, v.y, v.z}, count(3) {}
  Value(Color c) : numbers{c.r, c.g, c.b, c.a}, count(4) {}

  float operator[](int index) const { return numbers[index]; }
  bool operator==(const Value&) const = default;
};

/// The name of a clip ("hit") or of a parameter ("flash.color"). Any string converts to one.
/// For a hot loop, resolve it once: `constexpr actorfx::Name hit = "hit";`. It then serves every
/// material, also after a reload. Like a string_view, it does not own its text.
class Name {
 public:
  constexpr Name(std::string_view text) : text_(text) {
    for (const char letter : text) {
      id_ = (id_ ^ static_cast<unsigned char>(letter)) * 0x100000001b3U;
    }
  }
  constexpr Name(const char* text) : Name(std::string_view(text)) {}
  Name(const std::string& text) : Name(std::string_view(text)) {}

  [[nodiscard]] constexpr std::string_view text() const { return text_; }
  [[nodiscard]] constexpr std::uint64_t id() const { return id_; }

 private:
  std::string_view text_;
  std::uint64_t id_ = 0xcbf29ce484222325U;
};

}  // namespace actorfx
