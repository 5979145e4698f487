#pragma once

#include <cstdint>
#include <span>
#include <utility>

#include "actorfx/core/image.hpp"
#include "actorfx/gl/device.hpp"
#include "gl/state_guard.hpp"

namespace actorfx::detail {

/// How the host's glClipControl takes clip space to the framebuffer.
struct ClipControl {
  bool flips_y = false;
  bool depth_from_zero = false;
};

/// One device's view of the host's context.
struct GlContext {
  GlApi gl;
  bool restore_state = true;
  bool lost = false;
  /// Counts lost contexts. An object of an earlier epoch no longer exists.
  std::uint32_t epoch = 0;
  int max_texture_size = 0;
  int max_samplers = 0;  ///< In a fragment shader; at most 32.
  DeviceStats stats;

  [[nodiscard]] StateGuard guard() const { return {gl, restore_state}; }
  [[nodiscard]] ClipControl clip_control() const;
  /// True if GL has noted an error since the last call, which clears it. On the web it waits for
  /// the GPU process, so it is for allocations and read-backs only.
  bool take_error();
  void count_upload(std::size_t bytes) {
    ++stats.uploads;
    stats.uploaded_bytes += bytes;
  }
};

/// Owns a GL name. After a lost context it is false, as when empty, so its owner makes it again.
class GlObject {
 public:
  enum class Kind {
    texture,
    buffer,
    vertex_array,
    sampler,
    framebuffer,
    program,
    vertex_shader,
    fragment_shader
  };

  GlObject() = default;
  GlObject(GlContext& context, Kind kind);
  GlObject(GlObject&& other) noexcept { swap(other); }
  GlObject& operator=(GlObject&& other) noexcept {
    GlObject(std::move(other)).swap(*this);
    return *this;
  }
  ~GlObject();

  explicit operator bool() const { return context_ != nullptr && epoch_ == context_->epoch; }
  [[nodiscard]] GlName name() const { return name_; }

 private:
  void swap(GlObject& other) noexcept {
    std::swap(context_, other.context_);
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    std::swap(epoch_, other.epoch_);
  }

  GlContext* context_ = nullptr;
  Kind kind_ = Kind::texture;
  GlName name_ = 0;
  std::uint32_t epoch_ = 0;
};

struct TexelFormat {
  GlEnum internal;
  GlEnum layout;
  GlEnum type;
  std::size_t bytes;  ///< Of a texel as it is handed over.
};
inline constexpr TexelFormat texels_r8{glc::r8, glc::red, glc::unsigned_byte, 1};
inline constexpr TexelFormat texels_rgba8{glc::rgba8, glc::rgba, glc::unsigned_byte, 4};
inline constexpr TexelFormat texels_r16f{glc::r16f, glc::red, glc::float32, 4};
inline constexpr TexelFormat texels_r32ui{glc::r32ui, glc::red_integer, glc::unsigned_int, 4};
inline constexpr TexelFormat texels_rgba16f{glc::rgba16f, glc::rgba, glc::float32, 16};
inline constexpr TexelFormat texels_rgba32ui{glc::rgba32ui, glc::rgba_integer, glc::unsigned_int,
                                             16};
inline constexpr TexelFormat texels_depth24{glc::depth_component24, glc::depth_component,
                                            glc::unsigned_int, 4};

/// A texture with nearest filtering, left bound to unit 0. `texels` may be null.
Result<GlObject> make_texture(GlContext& context, StateGuard& state, Size size,
                              const TexelFormat& format, const void* texels);
/// Replaces a part of the texture that is bound to the active unit.
void write_texels(GlContext& context, StateGuard& state, const Rect& area,
                  const TexelFormat& format, const void* texels);
/// Straight RGBA bytes as a texture that holds them premultiplied, still encoded.
Result<GlObject> make_color_texture(GlContext& context, StateGuard& state, Size size,
                                    const std::uint8_t* straight, const TextureOptions& options);
/// Replaces a part of such a texture, which is bound to the active unit.
void write_colors(GlContext& context, StateGuard& state, const Rect& area,
                  const std::uint8_t* straight, const TextureOptions& options);
/// Of the texture that is bound to the active unit.
Status make_mipmaps(GlContext& context);
/// Gives these bytes to the buffer that is bound to `target`.
Status fill_buffer(GlContext& context, GlEnum target, std::span<const std::byte> bytes);
/// A sampler with these pairs of a parameter and its value.
GlObject make_sampler(GlContext& context,
                      std::initializer_list<std::pair<GlEnum, GlEnum>> settings);
/// A framebuffer that draws into these textures, left bound for drawing. `depth` may be 0.
Result<GlObject> make_framebuffer(GlContext& context, StateGuard& state, GlName color,
                                  GlName depth = 0);
Error no_memory_error(const std::string& what);
/// Fails with a message if a side is beyond the device's limit.
Status check_texture_size(const GlContext& context, Size size, const std::string& file = "");

}  // namespace actorfx::detail
