#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/definition/material_data.hpp"

// Joins a material's effects into GLSL that is valid in ES 1.00, ES 3.00 and 3.30. A back end
// wraps it in a shell, which owns `main` and supplies what docs/architecture.md lists.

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

/// A number or vector that the code reads and the shell declares.
struct ShaderInput {
  std::string identifier;  ///< In GLSL: "dissolve_edge_width".
  std::string name;        ///< For users: "dissolve.edge_width".
  int count = 1;
  int offset = -1;                  ///< In the actor's values; -1 when shared.
  Value value;                      ///< The material's.
  const ParamDef* param = nullptr;  ///< Null for a phase.
  bool in_vertex = false;
  bool in_fragment = false;
};

/// A sampler2D that the fragment code reads and the shell declares. It repeats and has no
/// mipmaps. Noise is read from red. An image is sRGB as stored, with premultiplied alpha.
struct ShaderTexture {
  std::string identifier;
  std::string name;
  std::shared_ptr<const TextureData> data;
  const ParamDef* param = nullptr;
};

struct ComposeOptions {
  Target target = Target::sprite;
  std::string_view view;
  /// For depth and shadow passes: only the effects that move vertices or uv, or that cut or blend.
  bool coverage_only = false;
};

struct Composition {
  /// Defines `void fx_run_vertex(inout Vertex v)`.
  ShaderText vertex;
  /// Defines `fx_run_uv`, `fx_run_color`, `fx_run_behind` and `fx_run_mask`, each
  /// `void (inout Pixel p)`. A shell calls them in that order, and `fx_load(p)` after the first.
  ShaderText fragment;
  std::vector<ShaderInput> inputs;  ///< Only those that the code reads.
  std::vector<ShaderTexture> textures;
  bool moves_vertices = false;
  bool moves_uv = false;
  bool reads_distance = false;
  bool reads_image = false;  ///< Effects call fx_image themselves, perhaps outside the frame.
  /// Instances that were left out because they do not apply to the target.
  std::vector<std::string> skipped;
};

Result<Composition> compose(const MaterialData& material, const ComposeOptions& options);

/// The text of src/shader/glsl/NAME.glsl.
std::string_view shader_snippet(std::string_view name);
/// "float" to "vec4".
std::string_view glsl_type(int count);
std::string glsl_literal(const Value& value);
/// An expression for `count` floats from `offset` in a run of vec4s, each of which is spelled
/// `prefix` + its number + `suffix`.
std::string glsl_gather(std::string_view prefix, std::string_view suffix, int offset, int count);

}  // namespace actorfx::detail
