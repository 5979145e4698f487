#include "gl/api.hpp"

#include <string>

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
  if (missing != nullptr) {
    return Error{"", 0, std::string("the GL context has no ") + missing,
                 "Make an OpenGL ES 3.0 or OpenGL 3.3 context current first"};
  }
  return api;
}

}  // namespace actorfx::detail
