#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "actorfx/core/value.hpp"

namespace actorfx::detail {

/// GLSL that remembers which lines came from effect files.
class ShaderText {
 public:
  void add(std::string_view text);
  /// One line, without its line break.
  void add_line(std::string_view text, const std::string& file, int line);
  void add(const ShaderText& other);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// A compiler's log as an error at the line of the effect file that it blames.
  [[nodiscard]] Error blame(std::string_view log) const;

 private:
  struct Origin {
    int at = 0;  ///< Line of text_, from 1.
    std::string file;
    int line = 0;
  };
  std::string text_;
  int line_count_ = 0;
  std::vector<Origin> origins_;
};

/// An entry of a list that actorfx_embed writes.
struct EmbeddedFile {
  std::string_view name;
  std::string_view path;
  std::string_view text;
};

/// The text of src/shader/body/NAME.glsl, which must exist.
std::string_view body_file(std::string_view name);
/// "float" to "vec4".
std::string_view glsl_type(int count);
std::string glsl_literal(const Value& value);
/// An expression for `count` floats from `offset` in a run of vec4s, each of which is spelled
/// `prefix` + its number + `suffix`.
std::string glsl_gather(std::string_view prefix, std::string_view suffix, int offset, int count);

}  // namespace actorfx::detail
