#include "gl/api.hpp"

#include <algorithm>
#include <string>

#include "gl/constants.hpp"

namespace actorfx::detail {

namespace {

/// A driver may hand out an address for any name, so only its version and extensions count.
void load_optional(GlApi& api, bool is_es, const std::string& version,
                   const std::function<void*(const char*)>& get_proc_address) {
  const auto load = [&](auto& function, const std::string& name) {
    function = reinterpret_cast<std::remove_reference_t<decltype(function)>>(
        get_proc_address(name.c_str()));
  };
  std::string extensions = " ";
  if (is_es) {
    const char* all = api.GetString(glc::extensions);
    extensions.append(all != nullptr ? all : "").append(" ");
  } else {
    load(api.PolygonMode, "glPolygonMode");
    load(api.GetStringi, "glGetStringi");
    int count = 0;
    api.GetIntegerv(glc::num_extensions, &count);
    for (int i = 0; i < count; ++i) {
      const char* name = api.GetStringi(glc::extensions, i);
      extensions.append(name != nullptr ? name : "").append(" ");
    }
  }
  const auto has = [&](const std::string& name) {
    return extensions.find(" GL_" + name + " ") != std::string::npos;
  };
  const bool indexed_is_core = !is_es || version >= "3.2";
  if (indexed_is_core || has("OES_draw_buffers_indexed")) {
    std::string suffix = indexed_is_core ? "" : "OES";
    load(api.Enablei, "glEnablei" + suffix);
    load(api.Disablei, "glDisablei" + suffix);
    load(api.ColorMaski, "glColorMaski" + suffix);
    if (is_es || version >= "4.0" || has("ARB_draw_buffers_blend")) {
      suffix = is_es || version >= "4.0" ? suffix : "ARB";
      load(api.BlendFuncSeparatei, "glBlendFuncSeparatei" + suffix);
      load(api.BlendEquationSeparatei, "glBlendEquationSeparatei" + suffix);
    }
  }
  if (has("ANGLE_provoking_vertex")) {
    load(api.ProvokingVertex, "glProvokingVertexANGLE");
  }
  api.has_clip_control = has("ARB_clip_control") || has("EXT_clip_control");
}

}  // namespace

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
  load_optional(api, is_es, version.substr(digits, 3), get_proc_address);
  return api;
}

}  // namespace actorfx::detail
