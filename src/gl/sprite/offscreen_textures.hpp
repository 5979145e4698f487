#pragma once

#include <array>
#include <vector>

#include "gl/program_cache.hpp"
#include "gl/quads.hpp"

namespace actorfx::detail {

/// The textures behind a device's OffscreenAtlas, and the passes that make distance fields in them.
class OffscreenTextures {
 public:
  /// False if they must be made anew for this, which loses the fields that they hold.
  [[nodiscard]] bool are_ready(Size size, bool precise) const;
  /// `precise` gives flattened pictures 16-bit floats. May rebind unit 0 and the framebuffer.
  Status make(GlContext& context, StateGuard& state, Size size, bool precise);

  /// Binds the target of flattened pictures, and clears it.
  void open_pictures(StateGuard& state) const;
  /// From those pictures, for the FieldTexels from `first_texel` on in the data texture, which is
  /// on unit 0. Blending must be off.
  Status make_fields(GlContext& context, StateGuard& state, Quads& quads, int first_texel,
                     std::size_t count, bool flips_y);

  [[nodiscard]] GlName pictures() const { return targets_[0].texture.name(); }
  [[nodiscard]] GlName fields() const { return targets_[2].texture.name(); }
  [[nodiscard]] Size size() const { return size_; }

  static constexpr std::size_t field_passes = 4;

 private:
  struct Target {
    GlObject texture;
    GlObject framebuffer;
  };
  /// The pictures; then two that the field passes write in turn, ending in the last.
  std::array<Target, 3> targets_;
  Size size_;
  bool precise_ = false;
  std::vector<LinkedProgram> programs_;
};

}  // namespace actorfx::detail
