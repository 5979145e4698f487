#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "actorfx/core/image.hpp"
#include "actorfx/core/material.hpp"
#include "actorfx/core/result.hpp"
#include "actorfx/draw/texture.hpp"

namespace actorfx {

namespace detail {
class DeviceState;
}

/// A texture that the host owns, in any format that its driver can sample.
/// Its parameters are never changed.
struct HostTexture {
  std::uint32_t name = 0;  ///< As from glGenTextures.
  Size size;
  bool premultiplied = false;
  bool srgb_format = false;  ///< GL decodes it when sampling, as with GL_SRGB8_ALPHA8.
  Filter filter = Filter::linear;
  bool mipmaps = false;
  /// Its pixels, top row first, which are copied. Without them, a front that is fitted to the body
  /// takes all of a frame's stored texels for it.
  const Image* alpha = nullptr;
  bool upside_down = false;  ///< Row 0 is the bottom, as in a texture that GL has drawn into.
  /// The host keeps changing its pixels, so its distance fields are made anew in each pass.
  bool redrawn = false;
};

struct DeviceOptions {
  /// Looks a GL function up, as SDL_GL_GetProcAddress does. Kept for context_restored.
  std::function<void*(const char* name)> get_proc_address;
  /// Puts back all GL state that a call changed. Turn it off if you set your own before each draw.
  bool restore_state = true;
};

/// Totals since the device was made; subtract two readings for one frame's.
struct DeviceStats {
  std::uint64_t draw_calls = 0;
  std::uint64_t uploads = 0;
  std::uint64_t uploaded_bytes = 0;
  std::uint64_t programs_compiled = 0;
  /// Draws that flatten whole actors and make distance fields. They are not among `draw_calls`.
  std::uint64_t offscreen_draws = 0;
  /// Not a total: the GPU memory that those two hold now.
  std::uint64_t offscreen_bytes = 0;
};

/// Programs and textures in the host's OpenGL ES 3.0, WebGL2 or OpenGL 3.3 context, which must be
/// current in every call, the destructor included. It must outlive its renderers.
class Device {
 public:
  static Result<Device> create(DeviceOptions options);
  Device(Device&&) noexcept;
  Device& operator=(Device&&) noexcept;
  ~Device();

  /// Uploads an sRGB image, and keeps it for a lost context.
  Result<Texture> create_texture(Image image, const TextureOptions& options = {});
  /// Replaces the texels from (x, y) on, in a texture from create_texture.
  Status update_texture(Texture texture, const Image& image, int x = 0, int y = 0);
  Result<Texture> wrap_texture(const HostTexture& host);
  /// Points a wrapped texture at the GL name that the host made after a lost context. With its
  /// own name, it says that the pixels have changed.
  Status rewrap_texture(Texture texture, std::uint32_t name);
  /// Frees the handle. A wrapped texture's GL object stays the host's.
  Status destroy_texture(Texture texture);

  /// Forgets all GL objects without a GL call. Drawing does nothing until context_restored.
  void context_lost();
  /// Takes up the current context. Handles stay valid; objects are made again when next used.
  Status context_restored();

  [[nodiscard]] DeviceStats stats() const;
  /// GL_RENDERER.
  [[nodiscard]] const std::string& renderer() const;

 private:
  friend struct detail::Access;
  explicit Device(std::unique_ptr<detail::DeviceState> state);
  std::unique_ptr<detail::DeviceState> state_;
};

}  // namespace actorfx
