#include "io/headless_context.hpp"

#include <string>

namespace actorfx::detail {
namespace {

Error no_context([[maybe_unused]] const Error& egl, [[maybe_unused]] const Error& window) {
#if defined(__EMSCRIPTEN__)
  return {"", 0, "rendering needs OpenGL, and Node.js has none",
          "Use the editor (npx actorfx editor) or the native actorfx program"};
#elif !defined(ACTORFX_HAS_EGL) && !defined(ACTORFX_HAS_GLFW)
  return {"", 0, "rendering needs OpenGL, and this actorfx was built without it",
          "Install GLFW 3 with its headers, and build actorfx again"};
#elif defined(ACTORFX_HAS_EGL)
  return {"", 0, "rendering needs EGL or a display, but " + egl.cause + ", and " + window.cause,
          "Install Mesa's EGL, which needs no GPU or display. On Debian or Ubuntu: apt install "
          "libegl1 libegl-mesa0 libgl1-mesa-dri"};
#else
  return {"", 0, "rendering needs OpenGL 3.3, but " + window.cause,
          "Run it in a desktop session, with the driver of your graphics card installed"};
#endif
}

}  // namespace

Result<HeadlessContext> HeadlessContext::create(ContextApi api) {
  auto egl = create_egl_context(api);
  if (!egl && api == ContextApi::gles3) {
    egl = create_egl_context(ContextApi::gl33_core);
  }
  if (egl) {
    return HeadlessContext(*std::move(egl));
  }
  auto window = create_window_context();
  if (window) {
    return HeadlessContext(*std::move(window));
  }
  return no_context(egl.error(), window.error());
}

void* HeadlessContext::get_proc_address(const char* name) {
  void* address = window_proc_address(name);
  return address != nullptr ? address : egl_proc_address(name);
}

}  // namespace actorfx::detail
