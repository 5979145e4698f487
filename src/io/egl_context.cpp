#include "io/system_context.hpp"

#ifdef ACTORFX_HAS_EGL

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>

#include <array>
#include <cstdlib>
#include <vector>

namespace actorfx::detail {
namespace {

/// Null when there is no EGL. The library stays open, as drivers do not survive being unloaded.
void* egl_symbol(const char* name) {
  static void* const library = dlopen("libEGL.so.1", RTLD_NOW | RTLD_LOCAL);
  return library == nullptr ? nullptr : dlsym(library, name);
}

#define ACTORFX_EGL(name) reinterpret_cast<decltype(&(name))>(egl_symbol(#name))

/// Mesa's surfaceless display, then each device, which is how NVIDIA's driver runs headless.
std::vector<EGLDisplay> headless_displays() {
  const auto get_display = reinterpret_cast<PFNEGLGETPLATFORMDISPLAYEXTPROC>(
      egl_proc_address("eglGetPlatformDisplayEXT"));
  const auto query_devices =
      reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(egl_proc_address("eglQueryDevicesEXT"));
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

EGLContext create_on_display(EGLDisplay display, ContextApi api) {
  const bool desktop = api == ContextApi::gl33_core;
  if (display == EGL_NO_DISPLAY || ACTORFX_EGL(eglInitialize)(display, nullptr, nullptr) == 0 ||
      ACTORFX_EGL(eglBindAPI)(desktop ? EGL_OPENGL_API : EGL_OPENGL_ES_API) == 0) {
    return EGL_NO_CONTEXT;
  }
  std::vector<EGLint> attributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
                                 desktop ? 3 : 0};
  if (desktop) {
    attributes.push_back(EGL_CONTEXT_OPENGL_PROFILE_MASK);
    attributes.push_back(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
  }
  attributes.push_back(EGL_NONE);
  return ACTORFX_EGL(eglCreateContext)(display, nullptr, EGL_NO_CONTEXT, attributes.data());
}

/// The display is never terminated: all contexts of a process share it.
class EglContext final : public SystemContext {
 public:
  EglContext(EGLDisplay display, EGLContext owned) : display_(display), context_(owned) {}
  ~EglContext() override {
    if (is_current()) {
      bind(EGL_NO_CONTEXT);
    }
    ACTORFX_EGL(eglDestroyContext)(display_, context_);
  }

  void make_current() const override { bind(context_); }
  [[nodiscard]] bool is_current() const { return ACTORFX_EGL(eglGetCurrentContext)() == context_; }

 private:
  void bind(EGLContext which) const {
    ACTORFX_EGL(eglMakeCurrent)(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, which);
  }

  EGLDisplay display_;
  EGLContext context_;
};

}  // namespace

Result<std::unique_ptr<SystemContext>> create_egl_context(ContextApi api) {
  // Mesa warns about each GPU that it may not open before it settles on the CPU.
  setenv("EGL_LOG_LEVEL", "fatal", 0);
  if (egl_symbol("eglGetProcAddress") == nullptr) {
    return Error{.cause = "libEGL.so.1 cannot be loaded"};
  }
  for (EGLDisplay display : headless_displays()) {
    if (EGLContext created = create_on_display(display, api); created != EGL_NO_CONTEXT) {
      auto context = std::make_unique<EglContext>(display, created);
      context->make_current();
      if (context->is_current()) {
        return std::unique_ptr<SystemContext>(std::move(context));
      }
    }
  }
  return Error{.cause = "no EGL driver offers OpenGL ES 3.0 or OpenGL 3.3"};
}

void* egl_proc_address(const char* name) {
  const auto look_up = ACTORFX_EGL(eglGetProcAddress);
  return look_up == nullptr ? nullptr : reinterpret_cast<void*>(look_up(name));
}

}  // namespace actorfx::detail

#else

namespace actorfx::detail {

Result<std::unique_ptr<SystemContext>> create_egl_context(ContextApi /*api*/) {
  return Error{.cause = "this actorfx was built without EGL"};
}

void* egl_proc_address(const char* /*name*/) { return nullptr; }

}  // namespace actorfx::detail

#endif
