#include "io/headless_context.hpp"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <string>
#include <vector>

namespace actorfx::detail {
namespace {

/// Null when there is no EGL. The library stays open, as drivers do not survive being unloaded.
void* egl_symbol(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : dlsym(library, name);
}

#define ACTORFX_EGL(name) reinterpret_cast<decltype(&(name))>(egl_symbol(#name))

Error no_context(const std::string& cause) {
  return {"", 0, "rendering needs EGL, but " + cause,
          "Install Mesa's EGL, which needs no GPU or display. On Debian or Ubuntu: apt install "
          "libegl1 libegl-mesa0 libgl1-mesa-dri"};
}

/// Mesa's surfaceless display, then each device, which is how NVIDIA's driver runs headless.
std::vector<EGLDisplay> headless_displays() {
  const auto get_display = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
      HeadlessContext::get_proc_address("eglGetPlatformDisplayEXT"));
  const auto query_devices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(
      HeadlessContext::get_proc_address("eglQueryDevicesEXT"));
  if (get_display == nullptr) {
    return {};
  }
  std::vector<EGLDisplay> displays{get_display(EGL_PLATFORM_SURFACELESS_MESA, nullptr, nullptr)};
  std::array<EGLDeviceEXT, 8> devices{};
  EGLint count = 0;
  if (query_devices != nullptr && query_devices(devices.size(), devices.data(), &count) != 0) {
    for (EGLint index = 0; index < count; ++index) {
      displays.push_back(get_display(EGL_PLATFORM_DEVICE_EXT, devices[index], nullptr));
    }
  }
  return displays;
}

EGLContext create_egl_context(EGLDisplay display, ContextApi api) {
  if (display == EGL_NO_DISPLAY || ACTORFX_EGL(eglInitialize)(display, nullptr, nullptr) == 0) {
    return EGL_NO_CONTEXT;
  }
  const bool desktop = api == ContextApi::gl33_core;
  ACTORFX_EGL(eglBindAPI)(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API);
  std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                 desktop ? 3 : 0};
  if (desktop) {
    attributes.push_back(EGL_CONTEXT_OPENGL_PROFILE_MASK);
    attributes.push_back(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
  }
  attributes.push_back(EGL_NONE);
  return ACTORFX_EGL(eglCreateContext)(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

}  // namespace

/// The display is never terminated: all contexts of a process share it.
struct HeadlessContext::State {
  EGLDisplay display;
  EGLContext context;

  State(EGLDisplay owner, EGLContext owned) : display(owner), context(owned) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() {
    if (ACTORFX_EGL(eglGetCurrentContext)() == context) {
      make_current(EGL_NO_CONTEXT);
    }
    ACTORFX_EGL(eglDestroyContext)(display, context);
  }

  bool make_current(EGLContext which) const {
    return ACTORFX_EGL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, which) != 0;
  }
};

Result<HeadlessContext> HeadlessContext::create(ContextApi api) {
  if (egl_symbol("eglGetProcAddress") == nullptr) {
    return no_context("libEGL.so.1 cannot be loaded");
  }
  for (EGLDisplay display : headless_displays()) {
    if (EGLContext context = create_egl_context(display, api); context != EGL_NO_CONTEXT) {
      auto state = std::make_unique<State>(display, context);
      if (state->make_current(context)) {
        return HeadlessContext(std::move(state));
      }
    }
  }
  return no_context(std::string("no driver offers ") +
                    (api == ContextApi::gles3 ? "OpenGL ES 3.0" : "OpenGL 3.3") +
                    " without a display");
}

HeadlessContext::HeadlessContext(std::unique_ptr<State> state) : state_(std::move(state)) {}
HeadlessContext::HeadlessContext(HeadlessContext&&) noexcept = default;
HeadlessContext& HeadlessContext::operator=(HeadlessContext&&) noexcept = default;
HeadlessContext::~HeadlessContext() = default;

void HeadlessContext::make_current() const { state_->make_current(state_->context); }

void* HeadlessContext::get_proc_address(const char* name) {
  const auto look_up = ACTORFX_EGL(eglGetProcAddress);
  return look_up == nullptr ? nullptr : reinterpret_cast<void*>(look_up(name));
}

#undef ACTORFX_EGL

}  // namespace actorfx::detail
