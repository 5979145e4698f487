#include "gl/api.hpp"

#include <algorithm>
#include <string>

#include "gl/constants.hpp"

namespace actorfx::detail {

Result<GlApi> GlApi::load(const std::function<void*(const char*)>& get_proc_address) {
  if (!get_proc_address) {
    return Error{"", 0, "DeviceOptions has no get_proc_address",
                 "Pass your window library's, such as SDL_GL_GetProcAddress"};
  }
  GlApi api;
  const char* missing = nullptr;
  const auto find = [&](const char* name) {
    void* address = get_proc_address(name);
    missing = address == nullptr ? name : missing;
    return address;
  };
#define ACTORFX_GL_LOAD(result, name, ...) \
  api.name = reinterpret_cast<decltype(api.name)>(find("gl" #name));
  ACTORFX_GL_FUNCTIONS(ACTORFX_GL_LOAD)
#undef ACTORFX_GL_LOAD
  // Without a context, a window library finds no functions, or ones that do nothing.
  const char* text = api.GetString != nullptr ? api.GetString(glc::version) : nullptr;
  const std::string version = text != nullptr ? text : "";
  const std::size_t digits = std::min(version.find_first_of("0123456789"), version.size());
  const bool is_es = version.starts_with("OpenGL ES");
  const bool too_old = version.substr(digits, 3) < (is_es ? "3.0" : "3.3");
  if (too_old || missing != nullptr) {
    return Error{"", 0,
                 text == nullptr ? "no GL context is current"
                 : too_old       ? "the GL context is " + version
                                 : std::string("the GL context has no ") + missing,
                 "Make an OpenGL ES 3.0 or OpenGL 3.3 context current first. With SDL_Renderer, "
                 "set SDL_HINT_RENDER_DRIVER to \"opengl\""};
  }
  if (!is_es) {
    api.PolygonMode = reinterpret_cast<decltype(api.PolygonMode)>(find("glPolygonMode"));
  }
  return api;
}

}  // namespace actorfx::detail
